import Layout
import Testing

@testable import Gallery
@testable import Model

extension Rig {
  var outline: Outline { gallery.outline }
  var focused: Accessible? { outline[outline.focus] }

  func part(_ name: String) throws -> Accessible {
    try #require(outline.window.all.first { $0.name == name })
  }

  /// Its first action.
  mutating func press(_ part: Accessible) { send(.assist(.perform(part.actions[0], on: part.id))) }
}

struct OutlineTests {
  @Test func aCellTellsOfItsPicture() throws {
    var rig = Rig(describe: {
      var table = AttributeTable()
      table[id(1)].isMarked = true
      table[id(1)].judgement.rating = 3
      table[id(1)].date = LocalTime(text: "2025-11-20".utf8)
      $0.setAttributes(table)
    })
    var facts = PhotoFacts()
    (facts.traits.kind, facts.traits.duration, facts.fileDate) = (.video, 12, "2024-02-03")
    rig.learn(facts, of: 2)
    let cell = try rig.part("Photo 1")
    #expect(cell.description == "Marked, 3 stars, Picture, 20 November 2025, 2 of 200")
    #expect(cell.isChecked && cell.frame == rig.cell(1) && cell.actions == [.open, .mark])
    #expect(
      try rig.part("Photo 2").description == "Video, 0:12, modified 3 February 2024, 3 of 200")
    #expect(rig.outline[.cells]?.children.map(\.id) == rig.report.visible.map { .cell(id($0)) })
  }

  @Test func theFocusFollowsTheKeys() {
    var rig = Rig()
    let steps: [(Command, String)] = [
      (.right, "Photo 1"), (.last, "Photo 199"), (.open, "Photo 199"), (.previous, "Photo 198"),
      (.compare, "Photo 198"), (.nextPane, "Photo 199"), (.menu, "Menu"),
      (.down, "Info"), (.filter, "Search"),
    ]
    for (command, name) in steps {
      rig.key(command)
      #expect(rig.focused?.name == name, "\(command)")
    }
  }

  @Test(arguments: [Command.open, .last, .menu]) func motionChangesNothing(command: Command) {
    var rig = Rig()
    rig.key(command)
    let first = rig.outline
    for _ in 0..<40 {
      rig.wait(0.1)
      #expect(rig.outline == first)
    }
  }

  @Test func theWallListsOnlyWhatIsNearTheFocus() {
    var rig = Rig(count: 20_000, isIndexed: true)
    for _ in 0..<12 {
      rig.key(.zoomOut)
      rig.settle()
      #expect(rig.outline.window.all.count < 320 && rig.focused != nil)
    }
    #expect(rig.outline.focus == .cells && rig.focused?.children == [])
  }

  @Test func anyCommandsLeaveOneFocusAndNoTwins() {
    var rig = Rig(count: 40, describe: { $0.capabilities = [.trash, .files] })
    var state: UInt64 = 1
    for _ in 0..<1500 {
      state = state &* 6_364_136_223_846_793_005 &+ 1
      let number = Int(state >> 33)
      let parts = rig.outline.window.all
      #expect(Set(parts.map(\.id)).count == parts.count)
      #expect(rig.focused?.isEnabled == true)
      if case let part = parts[number % parts.count], number % 3 == 0, !part.actions.isEmpty {
        rig.press(part)
      } else {
        rig.key(Command.allCases[number % Command.allCases.count])
      }
      rig.wait(Double(number % 4) * 0.05)
    }
  }

  @Test func noticesAndPanelsAreAnnouncedOnce() {
    var (rig, announcer) = (Rig(), Announcer())
    func news(after input: Input?) -> String? {
      let before = announcer.latest
      rig.wait(0.5)
      if let input { rig.send(input) }
      announcer.follow(rig.gallery)
      return announcer.latest == before ? nil : announcer.latest?.name
    }
    func progress(_ text: String) -> Input {
      var notice = Notice(text)
      notice.progress = 0.5
      return .update(.notice(notice))
    }
    #expect(news(after: .update(.notice(Notice("Done")))) == "Done")
    #expect(news(after: nil) == nil)
    #expect(news(after: .update(.notice(Notice("Done")))) == "Done")
    #expect(news(after: progress("Copying 1")) == "Copying 1")
    #expect(news(after: progress("Copying 2")) == nil)
    #expect(news(after: .command(.info)) == nil)
    let details = PictureDetails(of: .builtIn("Photo 0"), name: "Photo 0")
    #expect(
      news(after: .update(.details(details, of: id(0))))?.hasPrefix("Info. Name: Photo 0. ") == true
    )
    #expect(news(after: nil) == nil)
  }
}
