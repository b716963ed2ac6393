import Foundation
import Layout
import Testing

/// Touches on libdecor's frame. Its bar is 24 high, and ends in three buttons that are 32 wide.
extension WaylandTests {
  @Test(arguments: [1, 2]) func aFingerMovesTheWindow(scale: Int) throws {
    try WaylandStage.grid(scale: scale) { stage in
      try stage.finger("down", 0, 300, -12)
      // The compositor follows a finger only once the program has asked it to.
      try stage.weston.wait(for: "the window to follow") {
        try stage.finger("move", 0, 310, -12)
        let before = try stage.weston.window()?.origin
        try stage.finger("move", 0, 330, 18)
        return try stage.weston.window()?.origin == before.map { $0 + Point(x: 20, y: 30) }
      }
      try stage.play("up 0;place \(WaylandStage.origin.x) \(WaylandStage.origin.y)")
      try stage.expectTopOfGrid()
      try stage.tap(400, 290)
      try stage.expectOpen(7)
    }
  }

  @Test func aFingerOnTheBorderAsksToResize() throws {
    try WaylandStage.grid { stage in
      // The protocol's edges: top 1, bottom 2, left 4 and right 8.
      for (x, y, edges) in [(400.0, -30.0, 1), (-6, 250, 4), (806, 506, 10), (5, 506, 6)] {
        try stage.tap(x, y)
        try stage.weston.wait(for: "edges \(edges)") {
          try stage.weston.ask("edges") == "\(edges)"
        }
      }
      try stage.expectTopOfGrid()
    }
  }

  @Test func aDoubleTapMaximizes() throws {
    try WaylandStage.grid { stage in
      // A busy machine can stall two taps into single ones.
      try stage.weston.wait(for: "the window to grow") {
        try stage.play("down 0 340 58;up 0;down 0 340 58;up 0")
        usleep(500_000)
        return try stage.weston.window()?.size.width == 900
      }
    }
  }

  @Test(arguments: [1, 2]) func theButtonsTakeATap(scale: Int) throws {
    try WaylandStage.grid(scale: scale) { stage in
      // None of these closes: a finger that slides off, a cancel, and the shadow above the button.
      try stage.hold(([784, -12], [784, 100]))
      try stage.play("up 0")
      try stage.finger("down", 0, 784, -12)
      try stage.play("cancel")
      try stage.tap(760, -30)
      try stage.tap(752, -12)
      try stage.expectWindow { $0 == Rect(x: 0, y: 24, width: 900, height: 616) }
      // Weston finds the bar in its new place only after a repaint.
      _ = try stage.weston.screenshot()
      try stage.play("down 0 852 12;up 0")
      try stage.expectWindow { $0?.size == Size(width: 800, height: 500) }
      try stage.play("place \(WaylandStage.origin.x) \(WaylandStage.origin.y)")
      try stage.expectTopOfGrid()
      try stage.tap(784, -12)
      try stage.weston.wait(for: "it to end") { !stage.program.process.isRunning }
    }
  }

  @Test func theThirdButtonMinimizes() throws {
    try WaylandStage.grid { stage in
      try stage.tap(720, -12)
      try stage.expectWindow { $0 == nil }
      #expect(stage.program.process.isRunning)
    }
  }
}
