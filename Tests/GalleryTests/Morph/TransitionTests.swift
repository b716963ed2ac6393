import Layout
import Testing

@testable import Gallery

@Suite struct TransitionTests {
  private func phone(_ transition: Transition, _ layout: LayoutStyle, text: String? = nil)
    -> Rig
  {
    Rig(count: 15, width: 390, height: 844, text: text, symbols: transition == .snapshot) {
      ($0.transition, $0.layout) = (transition, layout)
    }
  }

  @Test func snapshotGrowsFromATenthAndEasesBack() {
    var rig = phone(.snapshot, .grid)
    let cell = rig.cell(4)
    #expect(cell.distance(to: Rect(x: 155, y: 56 + 16 + 96, width: 80, height: 80)) < 1e-9)
    rig.tap(cell.center)
    #expect(rig.frame == Rect(center: cell.center, size: Size(width: 20, height: 20)))
    rig.settle()
    #expect(rig.frame == Rect(x: 95, y: 322, width: 200, height: 200))
    rig.tap(at(20, 800))
    rig.wait(0.25)
    #expect(abs(rig.frame.width - 140) < 1e-6 && abs(rig.report.backdrop - 0.5) < 1e-6)
    rig.wait(0.25)
    #expect(rig.report.photo == nil)
  }

  @Test func popFillsTheWindowAndItsTextScrolls() {
    var rig = phone(.pop, .list, text: String(repeating: "Stir well. ", count: 400))
    rig.tap(rig.cell(1).center)
    #expect(rig.frame.distance(to: rig.cell(1)) < 1e-9 && rig.pose.radius == 20)
    rig.settle()
    #expect(rig.frame == Rect(x: 0, y: 0, width: 390, height: 844) && rig.pose.radius == 0)
    rig.drag(at(200, 700), at(200, 400), seconds: 0.5)
    rig.settle()
    #expect(rig.report.isInViewer && rig.gallery.viewer?.reader.offset ?? 0 > 300)
    rig.tap(at(358, 32))
    #expect(!rig.report.isInViewer)
  }

  @Test func expandGrowsFromNothingAtTheCentre() {
    var rig = phone(.expand, .list)
    rig.tap(rig.cell(1).center)
    #expect(rig.frame == Rect(x: 195, y: 422, width: 0, height: 0))
    rig.wait(0.4)
    #expect(abs(rig.frame.width - 195) < 1e-6)
  }

  @Test(arguments: [(at(150, 199), false), (at(0, 201), true), (at(-170, -201), true)])
  func matchedDragOffsetsAndClosesPast200(offset: Point, closes: Bool) {
    var rig = phone(.matched, .cards)
    rig.tap(rig.cell(0).center)
    rig.settle()
    let frame = rig.frame
    #expect(frame.x == 16 && frame.width == 358)
    rig.carry([(frame.center, frame.center + offset)], seconds: 0.1)
    #expect(rig.frame.distance(to: frame.offset(by: offset)) < 1e-9 && rig.report.backdrop == 1)
    rig.up()
    #expect(rig.report.isInViewer == !closes)
  }

  @Test(arguments: [Transition.pop, .matched]) func bouncyCloseKeepsAPositiveSize(style: Transition)
  {
    var rig = Rig { ($0.transition, $0.columns) = (style, 20) }
    rig.key(.open)
    rig.settle()
    rig.key(.back)
    var smallest = Double.infinity
    while rig.report.photo != nil {
      smallest = min(smallest, rig.frame.width, rig.frame.height)
      rig.wait(Rig.step)
    }
    #expect((12..<30).contains(smallest))
  }
}
