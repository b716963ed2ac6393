import Foundation
import Testing

/// Real scrolling and gestures under Weston, judged by what is on the screen.
extension WaylandTests {
  @Test(arguments: [1, 2]) func twoFingersScrollPixelForPixelAndSpringBack(scale: Int) throws {
    try WaylandStage.grid(scale: scale) { stage in
      try stage.point(720, 400)
      try stage.scroll(0, 100)
      try stage.expectGrid(scrolledBy: 100)
      try stage.scroll(0, -300)
      try stage.expect((400, 240, 2))
      try stage.play("stop")
      try stage.expectTopOfGrid()
    }
  }

  /// On a script's clock. Weston has sent each event before the script's next line is read.
  @Test func aFlingCoastsUntilFingersRest() throws {
    try WaylandStage.run(["trip", "--script", "-"], scale: 1, in: Sandbox(flatPictures: 60)) {
      stage in
      try stage.settleScript()
      try stage.point(400, 250)
      try stage.play("hold begin 2;hold end 1")
      for step in 1...10 {
        try stage.program.run("wait 0.01")
        try stage.play("scroll 0 10.5")
        try stage.program.waitUntil { abs($0.scroll - 10.5 * Double(step)) < 0.01 }
      }
      try stage.play("stop")
      let coasted = try stage.program.run("wait 0.1").scroll
      #expect((180...215).contains(coasted))
      try stage.play("hold begin 2;hold end 0")
      let rested = try stage.program.run("settle")
      #expect(abs(rested.scroll - coasted) < 10 && rested.mode == "grid")
    }
  }

  @Test(arguments: [1, 2]) func twoFingersPagePinchAndDismiss(scale: Int) throws {
    try WaylandStage.grid(scale: scale) { stage in
      try stage.tap(400, 290)
      try stage.expectOpen(7)
      try stage.point(400, 250)
      try stage.scroll(550, 0)
      try stage.play("stop")
      try stage.expectOpen(8)
      // From 667 wide to 747.
      try stage.pinch(to: 1.12)
      try stage.expect((31, 250, 8), (769, 250, 8), (22, 250, nil), (778, 250, nil))
      try stage.play("pinch end 0")
      try stage.pinch(to: 2)
      try stage.play("pinch end 0")
      try stage.expect((5, 250, 8), (795, 250, 8))
      try stage.pinch(to: 0.1)
      try stage.play("pinch end 1")
      try stage.expectOpen(8)
      try stage.scroll(0, -250)
      try stage.play("stop")
      try stage.expectTopOfGrid()
    }
  }

  @Test(arguments: [1, 2]) func aPinchChangesTheColumns(scale: Int) throws {
    try WaylandStage.grid(scale: scale) { stage in
      try stage.point(400, 250)
      try stage.pinch(to: 0.5)
      try stage.weston.wait(for: "the grid to shrink") {
        try stage.colour(in: stage.weston.screenshot(), 720, 130) != Sandbox.colour(of: 4)
      }
      try stage.play("pinch end 0")
      try stage.expect((760, 95, 9), (40, 175, 10))
    }
  }

  @Test func scrollingWithControlZooms() throws {
    try WaylandStage.grid { stage in
      try stage.tap(400, 290)
      try stage.expectOpen(7)
      try stage.point(400, 250)
      try stage.play("key 29 1")
      try stage.scroll(0, -200)
      try stage.expect((5, 5, 7), (795, 250, 7))
      try stage.play("stop;key 29 0")
    }
  }

  @Test(arguments: ["point 1 630", "unplug pointer", "unplug seat"])
  func aScrollEndsWhenItsPointerGoes(going: String) throws {
    try WaylandStage.grid { stage in
      try stage.point(720, 400)
      try stage.scroll(0, -200)
      try stage.expect((400, 240, 2))
      try stage.play(going)
      try stage.expectTopOfGrid()
    }
  }

  @Test func wheelsGoByNotchesAndAPointingStickByDistance() throws {
    try WaylandStage.grid { stage in
      try stage.point(720, 400)
      try stage.play("wheel 1")
      try stage.expectGrid(scrolledBy: 120)
      try stage.play("fine -30;fine -30")
      try stage.expectGrid(scrolledBy: 60)
      try stage.play("roll 0 15;roll 0 15")
      try stage.expectGrid(scrolledBy: 90)
      // None of this is over the gallery.
      try stage.point(300, -12)
      try stage.play("wheel 1;scroll 0 50;stop;pinch begin 2;pinch update 0 0 0.5 0;pinch end 0")
      try stage.point(720, 400)
      try stage.play("roll 0 -50")
      try stage.expectGrid(scrolledBy: 40)
    }
  }

  @Test func inputIsTurnedAndScaledWithTheGallery() throws {
    // The gallery's top is on the right, and its points are twice the desktop's units.
    let options = ["trip", "--rotate", "90", "--scale", "2", "--size", "400x250", "--script", "-"]
    try WaylandStage.run(options, scale: 1, in: Sandbox(flatPictures: 30)) { stage in
      try stage.settleScript()
      try stage.point(400, 250)
      try stage.scroll(-100, 0)
      try stage.program.waitUntil { abs($0.scroll - 50) < 0.01 }
      try stage.play("point 1 630")
      let cell = try #require(stage.program.run("settle").cells.first { $0.rect.y > 100 })
      try stage.tap(800 - 2 * cell.rect.center.y, 2 * cell.rect.center.x)
      try stage.program.waitUntil { $0.photo?.index == cell.index }
    }
  }
}
