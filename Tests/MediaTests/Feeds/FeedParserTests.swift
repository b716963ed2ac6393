import Testing

@testable import Library
@testable import Model
@testable import Posix
@testable import Web

struct FeedParserTests {
  static let sample = """
    {"title": "Autumn 🍁", "items": [{"image": "full/1.jpg", "thumbnail": "../small/1.jpg",
      "title": "Maples", "subtitle": "\\u4EAC\\u90FD", "date": "2025-11-20", "text": "One.\\nTwo."}]}
    """

  let local = FeedParser(origin: .folder(FilePath("/no such/100%")), defaultTitle: "feed.json")
  let remote: FeedParser

  init() throws {
    let address = try #require(WebAddress("https://a.test/trip/feed.json"))
    remote = FeedParser(origin: .web(address), defaultTitle: "a.test")
  }

  func items(_ json: String, _ parser: FeedParser) throws -> [Asset] {
    let contents = try parser.contents(from: Array(json.utf8))
    return (0..<contents.count).map { contents[$0] }
  }

  @Test func longTextsAreCutBetweenCharacters() throws {
    let (long, exact) = (
      "a" + String(repeating: "é🍁", count: 9000), String(repeating: "b", count: 1000)
    )
    let json =
      #"{"title": "\#(long)", "items": [{"image": "\#(long)", "title": "\#(long)", "date": "\#(exact)", "text": "\#(long)"}]}"#
    let (contents, item) = (try remote.contents(from: Array(json.utf8)), try items(json, remote)[0])
    for (text, limit) in [
      (contents.title, 1000), (item.title ?? "", 1000), (item.text ?? "", 20_000),
    ] {
      #expect(
        text.last == "…" && long.hasPrefix(text.dropLast()) && abs(text.utf8.count - limit) <= 4)
    }
    #expect(item.date == exact && item.name.utf8.count < 17_000)
  }

  func refusal(_ bytes: some Sequence<UInt8>) -> FeedError.Cause? {
    do { _ = try remote.contents(from: Array(bytes)) } catch { return error }
    return nil
  }

  @Test func everyFieldIsRead() throws {
    let contents = try remote.contents(from: Array(("\u{FEFF}" + Self.sample).utf8))
    #expect(contents.title == "Autumn 🍁" && contents.count == 1)
    #expect(
      contents[0]
        == Asset(
          .remote("https://a.test/trip/full/1.jpg"),
          thumbnail: .remote("https://a.test/small/1.jpg"), title: "Maples", subtitle: "京都",
          date: "2025-11-20", text: "One.\nTwo."))
  }

  @Test func oddButHarmlessFeedsAreAccepted() throws {
    let json = """
      [{"image": " a.jpg\\n", "title": 1984, "subtitle": null, "date": [], "text": "",
        "thumbnail": null, "id": 123456789012345678901234567890, "more": {"x": "\\u0000"}}, "b.jpg"]
      """
    #expect(
      try items(json, remote) == [
        Asset(.remote("https://a.test/trip/a.jpg"), title: "1984"),
        Asset(.remote("https://a.test/trip/b.jpg")),
      ])
    for empty in ["[]", #"{"items": null}"#, #"{"title": null, "items": []}"#] {
      let contents = try remote.contents(from: Array(empty.utf8))
      #expect(contents.count == 0 && contents.title == "a.test")
    }
  }

  @Test func aLocalFeedNamesFilesAndWebAddresses() throws {
    let json =
      #"["é #1?.jpg", "a%20b.jpg", "../c.jpg", "/d", "file:///e%20f", "http://a.test/g h"]"#
    let paths = [
      "/no such/100%/é #1?.jpg", "/no such/100%/a b.jpg", "/no such/c.jpg", "/d", "/e f",
    ]
    #expect(
      try items(json, local).map(\.primary)
        == paths.map { .file(FilePath($0)) } + [.remote("http://a.test/g%20h")])
  }

  @Test func aBadItemKeepsItsPlaceAndCaption() throws {
    let json = #"[{"title": "Lost"}, 7, {"image": "file:///a", "thumbnail": "file:///b"}, "c"]"#
    #expect(
      try items(json, remote) == [
        Asset(.remote(""), title: "Lost"), Asset(.remote("")),
        Asset(.remote("file:///a")), Asset(.remote("https://a.test/trip/c")),
      ])
  }

  @Test func badJSONIsRefusedWithItsPosition() throws {
    let cause = try #require(refusal("[\n  {\"title\": \"京都\" ?}]".utf8))
    let message = FeedError(address: .file(FilePath("/a\n.json")), cause: cause).message
    #expect(message.hasPrefix("/a .json: Bad JSON at line 2, column 18: "))
  }

  @Test func whatIsNotAFeedIsRefused() {
    #expect(refusal([]) == .empty)
    #expect(refusal([0xFF, 0xFE, 0x5B, 0, 0x5D, 0]) == .notUTF8)
    for json in ["null", "42", "{}", #"{"items": {}}"#] {
      #expect(refusal(json.utf8) == .noItemList)
    }
  }

  @Test func limitsAreEnforced() {
    func nested(_ depth: Int) -> String {
      String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
    }
    func list(_ count: Int) -> String { "[" + String(repeating: "0,", count: count - 1) + "0]" }
    #expect(refusal(nested(64).utf8) == nil)
    #expect(refusal(("\n" + nested(65)).utf8) == .nestedTooDeeply(.init(line: 2, column: 65)))
    #expect(refusal(#"["\"\#(nested(65))"]"#.utf8) == nil)
    #expect(refusal(list(FeedParser.itemLimit + 1).utf8) == .tooManyItems)
    #expect(refusal(list(JSONLimits.valueCount + 1).utf8) == .tooManyValues)
    #expect(refusal([UInt8](repeating: 32, count: FeedParser.byteLimit + 1)) == .tooLarge)
  }

  @Test func noMutationCrashesOrLetsARemoteFeedNameAFile() {
    var mutator = FeedMutator(seed: 2)
    let samples = [Self.sample, #"["file:///a", {"image": "/b", "thumbnail": "file://c/d"}]"#]
    var acceptedCount = 0
    for round in 0..<3000 {
      let bytes = mutator.mutate(Array(samples[round % 2].utf8))
      #expect(BodyKind(head: bytes) != .webPage)
      do {
        let contents = try remote.contents(from: bytes)
        acceptedCount += 1
        #expect(try local.contents(from: bytes).count == contents.count)
        for source in (0..<contents.count).flatMap({
          [contents[$0].primary, contents[$0].thumbnail]
        }) {
          if case .file = source { Issue.record("\(bytes) named a file") }
        }
      } catch {
        let message = FeedError(address: .remote("http://a.test"), cause: error).message
        #expect(message.utf8.allSatisfy { $0 >= 0x20 })
      }
    }
    #expect(acceptedCount > 100)
  }

  @Test func anItemWithNoImageAndNoTitleIsUntitled() throws {
    let json = #"[{}, " ", {"subtitle": "Kyoto"}, {"title": "Maples"}]"#
    for parser in [local, remote] {
      #expect(
        try items(json, parser).map(\.name) == ["Untitled", "Untitled", "Untitled", "Maples"])
    }
  }
}
