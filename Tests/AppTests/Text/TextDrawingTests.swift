import Testing

@testable import App
@testable import Rendering

/// SDL_ttf is for one thread, hence the main actor.
@MainActor @Suite(.serialized) struct TextDrawingTests {
  let typesetter = Typesetter()

  @Test(arguments: [12, 13, 15, 17, 34])
  func capitalsAreCentredInTheLine(pixelSize: Int) throws {
    var spec = TextSpec.sample("HEN")
    spec.pixelSize = pixelSize
    let bitmap = try #require(typesetter.firstBitmap(of: spec))
    let ink = try #require(bitmap.inkedRows)
    #expect(bitmap.size.height == typesetter.lineHeight(pixelSize: pixelSize))
    #expect(abs(ink.lowerBound - (bitmap.size.height - ink.upperBound)) <= 2)
  }

  @Test func pixelsArePremultipliedInTheColourAsked() throws {
    var spec = TextSpec.sample("Hill")
    spec.color = 0xFF0000
    spec.pixelSize = 40
    let pixels = try #require(typesetter.firstBitmap(of: spec)).glyphPixels
    #expect(pixels.contains(0xFFFF_0000))
    #expect(pixels.allSatisfy { $0 >> 24 == $0 >> 16 & 255 && $0 & 0xFFFF == 0 })
  }

  @Test func boldHasMoreInk() throws {
    func ink(_ weight: FontWeight) throws -> UInt32 {
      var spec = TextSpec.sample("Maples")
      spec.weight = weight
      return try #require(typesetter.firstBitmap(of: spec)).glyphPixels.reduce(0) { $0 + $1 >> 24 }
    }
    #expect(try ink(.bold) > ink(.regular) * 6 / 5)
  }

  @Test(arguments: ["京都", "مرحبا", "שלום", "🍁"])
  func aFaceThatHasTheCharactersIsFound(text: String) {
    let runs = typesetter.lines(of: .sample(text))[0].appearance.runs
    #expect(runs.count == 1)
    #expect(text.unicodeScalars.allSatisfy(runs[0].face.has))
  }

  @Test func arabicLettersJoin() throws {
    #expect(try #require(typesetter.firstBitmap(of: .sample("سلم"))).separateShapeCount == 1)
  }

  @Test func aCombiningMarkDrawsAsTheComposedLetter() {
    let composed = typesetter.firstBitmap(of: .sample("caf\u{E9}"))
    let combined = typesetter.firstBitmap(of: .sample("cafe\u{301}"))
    #expect(composed != nil && composed?.glyphPixels == combined?.glyphPixels)
  }

  @Test(arguments: ["🍁", "👩‍🚀", "🇯🇵", "👍🏽", "❤️", "1️⃣"])
  func anEmojiIsOneColouredGlyphOfTextSize(emoji: String) throws {
    let bitmap = try #require(typesetter.firstBitmap(of: .sample(emoji)))
    #expect((16...22).contains(bitmap.size.width))
    #expect(bitmap.glyphPixels.contains { abs(Int($0 >> 16 & 255) - Int($0 & 255)) > 40 })
    #expect(bitmap.glyphPixels.allSatisfy { $0 >> 16 & 255 <= $0 >> 24 })
  }

  @Test func aLineKeepsItsBitmapWhenOnlyItsPlaceChanges() {
    let first = typesetter.firstBitmap(of: .sample("Kyoto", width: 300))
    #expect(first != nil)
    #expect(typesetter.firstBitmap(of: .sample("Kyoto", width: 200, alignment: .center)) === first)
  }

  @Test func cachesStayBoundedAndKeepWhatIsInUse() {
    let inUse = typesetter.firstBitmap(of: .sample("Header"))
    for pixelSize in 450..<500 {
      var spec = TextSpec.sample(".  .", width: 4000)
      spec.pixelSize = pixelSize
      _ = typesetter.firstBitmap(of: spec)
      #expect(typesetter.firstBitmap(of: .sample("Header")) === inUse)
    }
    #expect(typesetter.cachedBitmapBytes <= Typesetter.bitmapByteLimit)
    #expect(typesetter.openFontCount <= LinePainter.maximumOpenFonts)
  }

  @Test func withNoFontsThereAreNoLines() {
    #expect(Typesetter(fonts: FontConfiguration.empty).lines(of: .sample("Kyoto 京都")).isEmpty)
  }
}
