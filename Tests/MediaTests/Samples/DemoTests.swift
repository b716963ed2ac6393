import Testing

@testable import Imaging
@testable import Media
@testable import Model
@testable import Samples

struct DemoTests {
  private func items(_ demo: Demo) -> [Asset] {
    let album = demo.contents
    return (0..<album.count).map { album[$0] }
  }

  private func sizes(_ demo: Demo) -> [PixelSize] {
    items(demo).compactMap {
      guard case .builtIn(let name) = $0.primary else { return nil }
      return try? BuiltInReader(name: name).info.size
    }
  }

  @Test(arguments: Demo.allCases)
  func everyItemHasItsOwnTitleAndAKnownPicture(demo: Demo) {
    #expect(Set(items(demo).compactMap(\.title)).count == demo.contents.count)
    #expect(sizes(demo).count == demo.contents.count)
  }

  @Test func photosComeInMixedShapes() {
    let shapes = sizes(.photos)
    #expect(shapes.count >= 36)
    #expect(Set(shapes).count >= 6)
    #expect(shapes.contains { $0.width < $0.height })
    #expect(shapes.contains { $0.width == $0.height })
    #expect(shapes.contains { $0.width > $0.height * 2 })
  }

  @Test func symbolsFillWholeRowsAndEachIsItsOwnGlyphOnClearGround() throws {
    let harness = PoolHarness()
    let drawings = try items(.symbols).map { item in
      harness.pool.want([DecodeRequest(source: item.primary, rendition: .thumbnail(side: 32))])
      let bitmap = try #require(harness.next().result.get().levels.first)
      return UnsafeBufferPointer(start: bitmap.pixels, count: bitmap.size.pixelCount)
        .map { $0 >> 24 > 127 }
    }
    #expect(drawings.count >= 12 && drawings.count.isMultiple(of: 3))
    #expect(Set(drawings).count == drawings.count)
    #expect(drawings.allSatisfy { $0.count == 32 * 32 && $0.contains(true) && !$0[0] })
  }

  @Test func recipesListIngredientsAndNumberedSteps() throws {
    #expect(Demo.recipes.contents.count >= 8)
    for recipe in items(.recipes) {
      let lines = try #require(recipe.text).split(separator: "\n")
      #expect(recipe.subtitle != nil)
      #expect(lines.filter { $0.hasPrefix("• ") }.count >= 5)
      #expect(lines.last?.hasPrefix("4. ") == true)
    }
  }

  @Test func cardsHaveASubtitleAndADate() {
    #expect(Demo.cards.contents.count >= 12)
    for card in items(.cards) {
      #expect(card.subtitle != nil)
      #expect(card.date?.split(separator: "-").map(\.count) == [4, 2, 2])
    }
  }
}
