import Testing

@testable import App
@testable import Rendering

/// SDL_ttf is for one thread, hence the main actor.
@MainActor @Suite(.serialized) struct TextLayoutTests {
  let typesetter = Typesetter()
  let sentence = "Whisk the eggs with the sugar until pale, then fold in the flour and bake it."

  @Test(arguments: [90, 150, 233, 400])
  func wrappingFillsEachLineAndLosesNothing(width: Int) {
    let lines = typesetter.lines(of: .sample(sentence, width: width, lines: 0))
    #expect(lines.map(\.text).joined(separator: " ") == sentence)
    for (line, next) in zip(lines, lines.dropFirst()) {
      #expect(typesetter.width(of: line.text) <= width)
      let longer = line.text + " " + next.text.prefix { $0 != " " }
      #expect(typesetter.lines(of: .sample(longer, width: 2000))[0].width > width)
    }
  }

  @Test func newlinesStartParagraphs() {
    let lines = typesetter.lines(of: .sample("one\r\n\ntwo\u{2028}three\n", lines: 0))
    #expect(lines.map(\.text) == ["one", "", "two", "three"])
    #expect(typesetter.bitmap(of: lines[1]) == nil)
  }

  @Test func controlCharactersInALabelBecomeSpaces() {
    #expect(typesetter.lines(of: .sample("a\nb\tc\0d\u{1B}e")).map(\.text) == ["a b c d e"])
    #expect(typesetter.runTexts(of: "a\u{202E}gpj.exe") == ["a gpj.exe"])
  }

  @Test func aWordLongerThanTheLineIsCut() {
    let word = String(repeating: "m", count: 30)
    let lines = typesetter.lines(of: .sample(word, width: 100, lines: 0))
    #expect(lines.count > 3)
    #expect(lines.map(\.text).joined() == word)
  }

  @Test func theLastAllowedLineEndsInAnEllipsis() {
    let lines = typesetter.lines(of: .sample(sentence, width: 150, lines: 2))
    #expect(lines.map { $0.text.hasSuffix("…") } == [false, true])
    #expect(typesetter.lines(of: .sample("a\nb\nc", lines: 2)).map(\.text) == ["a", "b…"])
    #expect(typesetter.lines(of: .sample("a\nb", lines: 2)).map(\.text) == ["a", "b"])
  }

  @Test func textThatExactlyFitsIsLeftWhole() {
    let width = typesetter.width(of: "Maples")
    #expect(typesetter.lines(of: .sample("Maples", width: width))[0].text == "Maples")
    #expect(typesetter.lines(of: .sample("Maples", width: width - 1))[0].text.hasSuffix("…"))
  }

  @Test(arguments: [10, 1_000_000])
  func aFileNameKeepsBothEnds(padding: Int) {
    let name = "Holiday" + String(repeating: "_w", count: padding) + "_0042.jpg"
    let text = typesetter.lines(of: .sample(name, width: 200, truncation: .middle))[0].text
    #expect(text.hasPrefix("Holiday") && text.hasSuffix("0042.jpg"))
    #expect(text.filter { $0 == "…" }.count == 1)
    #expect(typesetter.width(of: text) <= 200)
  }

  @Test func endlessTextIsCutOff() {
    let endless = String(repeating: "word ", count: 200_000)
    let lines = typesetter.lines(of: .sample(endless, lines: 0))
    #expect(lines.last?.text.hasSuffix("…") == true)
    #expect(lines.map(\.text.count).reduce(0, +) <= Itemizer.maximumScalarCount + 1)
  }

  @Test(arguments: 60...75)
  func japaneseBreaksBetweenCharactersButNotBeforePunctuation(width: Int) {
    let text = "京都の紅葉は、とても美しい。「清水寺」からの眺め。"
    let lines = typesetter.lines(of: .sample(text, width: width, lines: 0)).map(\.text)
    #expect(lines.joined() == text)
    #expect(!lines.contains { "、。」".contains($0.first ?? "。") || $0.hasSuffix("「") })
  }

  @Test func leadingFollowsTheParagraphsDirection() {
    func edges(_ alignment: TextAlignment) -> [[Int]] {
      typesetter.lines(of: .sample("abc\nשלום", lines: 0, alignment: alignment))
        .map { [$0.x, 400 - $0.x - $0.width] }
    }
    #expect(edges(.leading)[0][0] == 0 && edges(.leading)[1][1] == 0)
    #expect(edges(.center).allSatisfy { abs($0[0] - $0[1]) <= 1 })
  }

  @Test func mixedDirectionsAreOrderedForTheEye() {
    #expect(typesetter.runTexts(of: "abcשלום12") == ["abc", "12", "שלום"])
    #expect(typesetter.runTexts(of: "שלוםabc") == ["abc", "שלום"])
    let cut = typesetter.lines(of: .sample(String(repeating: "שלום", count: 30), width: 100))
    #expect(cut[0].appearance.runs.first?.text == "…")
  }

  @Test func anyMixtureFitsAndDraws() {
    let pieces = [
      "a", "W", " ", "\n", "\0", "\u{301}", "\u{202B}", "\u{2067}", "\u{FEFF}", "\u{FFFE}", "(",
      ")", "\u{200D}", "\u{FE0F}", "👩", "🇯", "京", "。", "ع", "ש", "क्", "\u{10FFFF}", "7", "\u{600}",
    ]
    var seed: UInt64 = 1
    func next(below limit: Int) -> Int {
      seed = seed &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
      return Int(seed >> 33) % limit
    }
    for _ in 0..<300 {
      let text = (0..<next(below: 40)).map { _ in pieces[next(below: pieces.count)] }.joined()
      let spec = TextSpec.sample(
        text, width: next(below: 120) - 5, lines: next(below: 4),
        truncation: next(below: 2) == 0 ? .tail : .middle)
      let lines = typesetter.lines(of: spec)
      #expect(spec.maximumLines == 0 || lines.count <= spec.maximumLines)
      for line in lines {
        #expect(line.x >= 0 && line.x + line.width <= spec.maximumWidth)
        #expect(typesetter.bitmap(of: line)?.size.width ?? 0 == line.width)
      }
    }
  }
}
