import Layout
import Testing

@testable import Gallery
@testable import Model

@Suite struct RearrangingTests {
  @Test func gridSpringsClosedOverAGap() {
    var rig = Rig()
    let (gone, next) = (rig.cell(7), rig.cell(8))
    rig.rearrange(to: (0..<200).filter { $0 != 7 })
    let drawn = rig.gallery.layers
    #expect(drawn.first { $0.id == id(7) }?.shape.frame == gone)
    #expect(rig.gallery.shownPose(ofCell: 7).frame.distance(to: next) < 1e-9)
    rig.settle()
    #expect(
      rig.gallery.pose(of: .cell(7)).frame == gone
        && rig.gallery.layers.allSatisfy { $0.id != id(7) })
  }

  @Test func viewStaysOnItsPicturesAsOthersArrive() throws {
    var rig = Rig()
    rig.send(.wheel(at(0, -10), at: middle, zooms: false))
    rig.settle()
    let first = try #require(rig.report.cells.first { $0.frame.y >= 56 })
    rig.rearrange(to: Array(repeating: nil, count: 301) + Array(0..<200)) {
      $0.sections = [.init(start: 0, title: "May"), .init(start: 250, title: "June")]
    }
    #expect(abs(rig.cell(first.index + 301).y - first.frame.y) < 1e-6)
  }

  @Test func openPictureStaysOpenWithItsZoom() {
    var rig = Rig.viewing(10)
    rig.key(.actualPixels)
    rig.wait(0.1)
    let frame = rig.frame
    rig.rearrange(to: (0..<200).reversed())
    #expect(rig.report.photo?.index == 189 && rig.frame.distance(to: frame) < 1e-9)
  }

  @Test func nextPictureReplacesATrashedOneUntilNoneIsLeft() {
    var rig = Rig.viewing(2)
    rig.rearrange(to: [0, 1, 5])
    #expect(rig.report.photo?.index == 2)
    rig.rearrange(to: [0, 1])
    #expect(rig.report.photo?.index == 1)
    rig.rearrange(to: [])
    rig.settle()
    #expect(!rig.report.isInViewer && rig.report.backdrop == 0 && rig.report.message != nil)
  }

  @Test func viewerNeverPagesIntoTheFolders() {
    var rig = Rig.viewing(0)
    rig.rearrange(to: [nil, nil, 0, 1]) { $0.folderCount = 2 }
    rig.key(.left)
    rig.key(.first)
    rig.drag(at(200, 400), at(1100, 400), seconds: 0.1)
    #expect(rig.report.photo?.index == 2)
  }

  @Test func aSizeOutlivesItsPixelsButNotItsFile() {
    var rig = Rig()
    rig.learn(PhotoFacts(), of: 3)
    rig.rearrange(to: [3, 4])
    #expect(rig.gallery.facts(of: 0).size == Rig.photoSize)
    rig.rearrange(to: [0, 1]) { $0.change = .rearranged(reloaded: [id(3)]) }
    #expect(rig.gallery.facts(of: 0).size == nil && rig.gallery.facts(of: 1).size == Rig.photoSize)
  }

  @Test func folderGrowsOutOfItsTile() {
    var rig = Rig()
    rig.rearrange(to: Array(0..<200)) { $0.folderCount = 4 }
    let tile = rig.cell(3)
    rig.tap(tile.center)
    #expect(rig.requests == [.enter(id(3))])
    rig.rearrange(to: Array(repeating: nil, count: 20)) { $0.change = .entered }
    #expect(
      rig.report.cells.count == 20 && rig.report.cells.allSatisfy { tile.contains($0.frame.center) }
    )
    rig.settle()
    #expect(rig.cell(0).origin == at(0, 56))
  }
}
