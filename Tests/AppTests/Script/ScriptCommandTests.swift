import CSDL2
import Foundation
import Layout
import TestSupport
import Testing

@testable import App
@testable import Posix

private func parse(_ line: String) throws(Failure) -> ScriptCommand? {
  try ScriptCommand.parse(Array(line.utf8))
}

@Suite struct ScriptCommandTests {
  @Test func readsEachForm() throws {
    #expect(try parse("  # tap 1 2") == nil)
    #expect(try parse("tap\t1.5  -2 # there") == .tap(Point(x: 1.5, y: -2)))
    #expect(try parse("wheel 0 1 ctrl") == .wheel(Point(x: 0, y: 1), control: true))
    #expect(try parse("shot my #1.png") == .shot(FilePath("my")))
    #expect(try parse("shot a  b#1.png") == .shot(FilePath("a  b#1.png")))
    #expect(try parse("key ctrl++") == .key(KeyChord(code: 43, hasControl: true)))
    #expect(try parse("key G") == parse("key shift+g"))
    #expect(try parse("key Keypad 0") == .key(KeyChord(code: Int32(SDLK_KP_0.rawValue))))
  }

  @Test(arguments: [
    "jump", "tap 1", "tap 1 2 3", "tap x y", "tap nan 1", "wait -1", "wait inf", "down 1.5 2 3",
    "mouse left 1 2", "wheel 1 ctrl 2", "key", "key Nonsense", "key ctrl+", "resize 0 0", "shot",
    "state now", "drag 1 2 3 4 -1", "pinch 1 2 -3 4 1", "clock", "clock 12:00", "clock 2026-03-01",
    "clock 2026-02-30T12:00", "clock 2026-03-01T25:00",
  ])
  func refusesNonsense(line: String) {
    #expect(#expect(throws: Failure.self) { try parse(line) }?.status == 2)
  }

  @Test func damagedLinesAreTakenOrRefused() {
    var mutator = ByteMutator(seed: 2)
    let lines = [
      "drag 1 2 3 4 0.5", "key ctrl+shift+Left", "resize 640 480", "shot a.png", "wait 1e3",
    ]
    for line in repeatElement(lines, count: 800).joined() {
      do {
        if case .wait(let seconds) = try ScriptCommand.parse(mutator.mutate(Array(line.utf8))) {
          #expect(seconds >= 0 && seconds.isFinite)
        }
      } catch {
        #expect(error.status == 2)
      }
    }
  }

  @Test func anyTextSurvivesJSON() throws {
    let text = "a\"b\\c\n\u{1}\u{2028}日本😀"
    let line = JSON.list([.text(text)]).encoded
    #expect(try JSONDecoder().decode([String].self, from: Data(line.utf8)) == [text])
    #expect(JSON.numbers(1, -0.0, 0.1 + 0.2, .nan).encoded == "[1, 0, 0.3, null]")
  }
}
