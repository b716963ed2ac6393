import Glibc
import Testing

@testable import Posix
@testable import Web

struct DownloadParsingTests {
  func headers(_ lines: String...) -> ResponseHeaders {
    lines.reduce(into: ResponseHeaders()) { $0.read(line: Array(($1 + "\r\n").utf8)) }
  }

  @Test func lifetimesFollowCacheControl() {
    #expect(headers("cache-control: public, MAX-AGE=600", "Age: 100").lifetime == 500)
    #expect(headers("Cache-Control: max-age=600,no-cache").lifetime == 0)
    #expect(headers("Cache-Control: s-maxage=600").lifetime == 0)
    #expect(headers("Cache-Control: max-age=-5").lifetime == 0)
    #expect(headers("Cache-Control: private, no-store").forbidsStoring)
  }

  @Test func onlyTheLastResponseCounts() {
    #expect(headers("HTTP/1.1 103 Hints", "ETag: \"a\"", "HTTP/1.1 200 OK").entityTag == nil)
  }

  @Test func pagesAreToldFromDrawings() {
    func kind(_ text: String) -> BodyKind { BodyKind(head: Array(text.utf8), isLabelledHTML: true) }
    #expect(kind("\n<!DOCTYPE HTML><svg>") == .webPage)
    #expect(kind("<h1>Oops</h1>") == .webPage)
    #expect(kind("<?xml version=\"1.0\"?><svg>") == .other)
    #expect(kind("\u{FEFF} []") == .json)
  }

  @Test func noMutatedHeaderYieldsAnUnsafeValue() {
    var mutator = FeedMutator(seed: 3)
    let samples = ["ETag: W/\"abc\"", "Cache-Control: max-age=9223372036854775807", "Age: 12"]
    var parsed = ResponseHeaders()
    for round in 0..<3000 {
      parsed.read(line: mutator.mutate(Array(samples[round % 3].utf8)))
      #expect((0...ResponseHeaders.longestLifetime).contains(parsed.lifetime))
      #expect((parsed.entityTag ?? "").utf8.allSatisfy { $0 >= 0x20 })
    }
  }

  @Test func aRecordFitsOnlyItsOwnFileAndSurvivesDamage() throws {
    let address = try #require(WebAddress("http://a.test/a"))
    let other = try #require(WebAddress("http://a.test/b"))
    let stamp = FileStamp(stat())
    var laterStamp = stamp
    laterStamp.nanoseconds = 1
    let record = DownloadRecord(finalAddress: other, entityTag: "\"a\"", expiry: 7)
    let bytes = record.encoded(for: Resource(address: address), body: stamp)
    #expect(DownloadRecord(decoding: bytes, for: Resource(address: address), body: stamp) == record)
    #expect(DownloadRecord(decoding: bytes, for: Resource(address: other), body: stamp) == nil)
    #expect(
      DownloadRecord(decoding: bytes, for: Resource(address: address), body: laterStamp) == nil)
    var mutator = FeedMutator(seed: 4)
    for _ in 0..<3000 {
      let damaged = DownloadRecord(
        decoding: mutator.mutate(bytes), for: Resource(address: address), body: stamp)
      #expect((damaged?.conditions ?? []).joined().utf8.allSatisfy { $0 >= 0x20 })
    }
  }
}
