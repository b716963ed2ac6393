import Layout
import Model
import Testing

@testable import Gallery

struct FolderTests {
  private func subfolder() -> Rig {
    Rig {
      $0.layout = .grid
    } describe: {
      $0.canGoUp = true
    }
  }

  @Test(arguments: [Snapshot.Change.entered, .wentUp(from: nil)])
  func theFolderThatIsLeftFadesWithItsNames(change: Snapshot.Change) {
    func strength(of text: String, in drawables: [Drawable]) -> Double {
      drawables.map {
        switch $0 {
        case .label(let label): label.text == text ? label.color.alpha : 0
        case .group(_, _, let opacity, let content): opacity * strength(of: text, in: content)
        default: 0
        }
      }.max() ?? 0
    }
    var rig = Rig(count: 5, describe: { $0.folderCount = 2 })
    rig.rearrange(to: [nil, nil, nil]) { $0.change = change }
    var last = strength(of: "Photo 1", in: rig.gallery.scene.drawables)
    #expect(last == 1)
    while !rig.isAtRest {
      rig.wait(1.0 / 60)
      let now = strength(of: "Photo 1", in: rig.gallery.scene.drawables)
      #expect((0..<0.15).contains(last - now))
      last = now
    }
    #expect(last == 0)
  }

  @Test(arguments: [(5, 5000), (5000, 5)])
  func theScrollIndicatorFadesWithItsFolder(before: Int, after: Int) {
    func strength(in drawables: [Drawable]) -> Double {
      drawables.map {
        switch $0 {
        case .fill(let shape, let color): shape.frame.width == 6 ? color.alpha : 0
        case .group(_, _, let opacity, let content): opacity * strength(in: content)
        default: 0
        }
      }.max() ?? 0
    }
    var rig = Rig(count: before)
    var strengths = [strength(in: rig.gallery.scene.drawables)]
    rig.rearrange(to: Array(repeating: nil, count: after)) { $0.change = .entered }
    while !rig.isAtRest {
      strengths.append(strength(in: rig.gallery.scene.drawables))
      rig.wait(1.0 / 60)
    }
    #expect(abs(strengths[0] - strengths[strengths.count - 1]) > 0.8)
    #expect(zip(strengths, strengths.dropFirst()).allSatisfy { abs($0 - $1) < 0.15 })
  }

  @Test func aSwipeFromTheLeftEdgeGoesUp() {
    var rig = subfolder()
    rig.carry([(at(4, 400), at(200, 420))], seconds: 0.3)
    #expect(rig.gallery.controls.edgePull.shift > 80 && rig.changes.isEmpty)
    rig.up()
    rig.settle()
    #expect(rig.changes == [.goUp] && rig.gallery.controls.edgePull.shift == 0)
  }

  @Test func noOtherDragDoes() {
    var rig = subfolder()
    rig.drag(at(60, 400), at(400, 400), seconds: 0.3)
    rig.drag(at(4, 400), at(40, 400), seconds: 1)
    rig.carry([(at(4, 400), at(300, 400))], seconds: 0.3)
    rig.slide([(at(300, 400), at(100, 400))], seconds: 0.2)
    rig.up()
    rig.carry([(at(4, 400), at(300, 400))], seconds: 0.3)
    rig.send(.lostFocus)
    rig.drag(at(4, 600), at(30, 200), seconds: 0.3)
    #expect(rig.changes.isEmpty && rig.report.scroll > 300)
  }
}
