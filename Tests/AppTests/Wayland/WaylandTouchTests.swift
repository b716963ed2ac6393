import Foundation
import Testing

/// Real touches under Weston, judged by what is on the screen.
extension WaylandTests {
  @Test(arguments: [(1, "software"), (2, "software"), (2, "gpu")])
  func touchesOpenPageZoomAndDismiss(scale: Int, renderer: String) throws {
    try WaylandStage.grid(scale: scale, ["--renderer", renderer]) { stage in
      try stage.tap(400, 290)
      try stage.expectOpen(7)
      try stage.hold(([700, 250], [150, 250]))
      try stage.play("up 0")
      try stage.expectOpen(8)
      try stage.hold(([350, 250], [250, 250]), ([450, 250], [550, 250]))
      try stage.play("up 0;up 1")
      try stage.expect((5, 250, 8), (795, 250, 8))
      try stage.hold(([150, 250], [370, 250]), ([650, 250], [430, 250]))
      try stage.play("up 1;up 0")
      try stage.expectOpen(8)
      try stage.hold(([400, 150], [420, 400]))
      try stage.play("up 0")
      try stage.expectTopOfGrid()
    }
  }

  @Test(arguments: [1, 2]) func aCancelledTouchLetsGoAndTheNextOneWorks(scale: Int) throws {
    try WaylandStage.grid(scale: scale) { stage in
      // As a lift, this would open the wrong picture.
      try stage.finger("down", 0, 80, 130)
      try stage.play("cancel")
      try stage.tap(400, 290)
      try stage.expectOpen(7)
      try stage.hold(([500, 250], [300, 250]))
      try stage.expect((5, 250, 7), (600, 250, nil))
      try stage.play("cancel")
      try stage.expectOpen(7)
      try stage.hold(([700, 250], [150, 250]))
      try stage.play("up 0")
      try stage.expectOpen(8)
    }
  }

  @Test(arguments: [
    ("unplug touchscreen", "plug touchscreen"), ("unplug seat", "plug seat;plug touchscreen"),
  ])
  func aTouchscreenMayGoInMidDragAndComeBack(leaving: String, returning: String) throws {
    try WaylandStage.grid { stage in
      try stage.tap(400, 290)
      try stage.expectOpen(7)
      try stage.hold(([500, 250], [300, 250]))
      try stage.expect((5, 250, 7), (600, 250, nil))
      try stage.play(leaving)
      try stage.expectOpen(7)
      try stage.play(returning)
      // Touches are lost until the program has opened the device.
      try stage.weston.wait(for: "a drag to take") {
        try stage.play("cancel")
        try stage.hold(([500, 250], [300, 250]))
        let left = stage.colour(in: try stage.weston.screenshot(), 5, 250)
        return left.distance(to: Sandbox.colour(of: 7)) <= 3
      }
    }
  }
}
