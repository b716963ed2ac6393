import Layout
import Posix
import Testing

@testable import Gallery
@testable import Model

struct AssistingTests {
  @Test func aCellIsFoundAfterItHasMoved() throws {
    var rig = Rig(count: 10)
    let cell = try rig.part("Photo 2")
    rig.rearrange(to: (0..<10).reversed().map { $0 })
    rig.send(.assist(.perform(.mark, on: cell.id)))
    rig.press(cell)
    #expect(rig.requests.contains(.edit(ids(2), .mark(true))) && rig.gallery.openID == id(2))
  }

  @Test func whatIsStaleDoesNothing() throws {
    var rig = Rig.viewing(3)
    let (picture, trash) = (try rig.part("Photo 3"), try rig.part("Move to the trash"))
    rig.key(.menu)
    let item = try rig.part("Turn the view left")
    rig.key(.next)
    rig.key(.menu)
    rig.press(item)
    rig.key(.back)
    rig.effects = []
    rig.press(trash)
    rig.send(.assist(.perform(.mark, on: picture.id)))
    rig.send(.assist(.perform(.mark, on: .cell(id(3)))))
    rig.send(.assist(.perform(.trash, on: .picture(id(4)))))
    #expect(rig.requests.isEmpty && rig.gallery.viewTurns.isEmpty && rig.gallery.openID == id(4))
    rig.press(try rig.part("Move to the trash"))
    #expect(rig.requests.contains(.trash(ids(4), sparing: .none)))
  }

  @Test func aQuestionGuardsWhatIsBeneath() throws {
    var rig = Rig()
    rig.key(.mark)
    rig.key(.clearMarks)
    #expect(rig.focused?.name == "Clear")
    rig.effects = []
    rig.press(try rig.part("Photo 5"))
    rig.press(try rig.part("Menu"))
    #expect(rig.requests.isEmpty && rig.report.question == "Clear 1 mark?" && rig.report.focus == 0)
    rig.press(try rig.part("Clear"))
    #expect(rig.requests == [.clearMarks])
  }

  @Test func aKioskOffersNothingThatNeedsTrust() throws {
    var rig = Rig(configure: { $0.isKiosk = true })
    rig.send(.assist(.perform(.mark, on: .cell(id(1)))))
    rig.press(try rig.part("Photo 1"))
    rig.send(.assist(.perform(.trash, on: .button(.trash, in: .controls(id(1))))))
    #expect(rig.requests.isEmpty && rig.gallery.openID == id(1))
    #expect(
      !rig.outline.window.all.flatMap(\.actions).contains { $0.entry.traits.contains(.needsTrust) })
  }

  @Test func aPaneIsMarkedWhicheverIsActive() throws {
    var rig = Rig.viewing(3)
    rig.key(.compare)
    rig.send(.assist(.perform(.mark, on: try rig.part("Photo 4").id)))
    #expect(rig.requests.contains(.edit(ids(4), .mark(true))) && rig.focused?.name == "Photo 4")
  }

  @Test func aChipAndACellWorkWhileTyping() throws {
    var rig = Rig(describe: { $0.capabilities = .files })
    rig.key(.filter)
    rig.send(.update(.chips([Chip("Videos", search: "is:video ", isOn: false)])))
    rig.press(try rig.part("Videos"))
    #expect(rig.focused?.text == "is:video ")
    rig.press(try rig.part("Photo 6"))
    #expect(rig.gallery.openID == id(6))
  }

  @Test func aChooserLeadsToAFolder() throws {
    var rig = Rig(describe: { $0.capabilities = .files })
    let folder = FilePath("/best")
    rig.key(.copyTo)
    rig.send(.update(.listing(Listing(.places, rows: [Listing.Row("best", .folder(folder))]))))
    rig.key(.down)
    #expect(rig.focused?.name == "best")
    rig.press(try rig.part("best"))
    rig.press(try rig.part("Copy here"))
    #expect(rig.requests.contains(.transfer(ids(0), .copy, to: folder)))
  }
}
