import Layout
import Model
import Posix
import Testing

@testable import Gallery

struct MenuTests {
  @Test(arguments: [[], [Command.open], [.compare], [.mark]], [Command.menu, .rateMenu, .send])
  func everyItemHasAnIconAndCanBeHit(before: [Command], opener: Command) throws {
    var rig = Rig.files(height: 1000) { $0.actions = [.init(key: "e", .run("gimp"))] }
    for command in before + [opener] { rig.keys(command) }
    let menu = try #require(rig.gallery.overlays.openMenu)
    #expect(menu.items.allSatisfy { $0.icon != nil })
    #expect(menu.items.contains(where: \.startsGroup) && !menu.items[0].startsGroup)
    for place in menu.items.indices {
      #expect(menu.index(at: menu.frame.origin + menu.row(place).center) == place)
    }
  }

  @Test func undoIsOfferedOnlyWhileTheLibraryHasSomethingToUndo() {
    var rig = Rig.files()
    for isPossible in [nil, true, false] {
      if let isPossible { rig.send(.update(.canUndo(isPossible))) }
      #expect(rig.gallery.mainMenuItems.contains { $0.title == "Undo" } == (isPossible == true))
    }
  }

  @Test func keysAreNamedOnlyForThoseWhoMayHaveThem() throws {
    var (desk, phone) = (Rig.files(), Rig.files(width: 360, height: 640))
    phone.keys(.menu)
    #expect(phone.gallery.overlays.openMenu?.showsKeys == false)
    desk.keys(.menu)
    #expect(desk.gallery.overlays.openMenu?.showsKeys == true)
    desk.keys(.back)
    desk.tap(try desk.button(.menu))
    #expect(desk.gallery.overlays.openMenu?.showsKeys == false)
  }

  @Test(arguments: [false, true]) func aMenusTurnIsSavedWhereItCanBe(isPrivate: Bool) {
    var rig = Rig.files { $0.isPrivate = isPrivate }
    rig.keys(.open, .menu)
    #expect(
      rig.report.menu?.filter { $0.contains("right") }
        == [isPrivate ? "Turn the view right" : "Rotate right for good"])
  }

  @Test func theGuideIsReadByKeys() throws {
    var rig = Rig.files()
    rig.keys(.open, .help, .pageDown)
    rig.settle()
    let panel = try #require(rig.gallery.overlays.openPanel)
    #expect(
      panel.rows[0].name == "Keys" && panel.scroller.offset > 300 && rig.gallery.openIndex == 0)
    rig.keys(.last)
    rig.settle()
    #expect(rig.gallery.overlays.panel?.scroller.offset == panel.scroller.range.upperBound)
  }

  @Test func aMenuThatRisesSendsTheNoticeAway() {
    var rig = Rig.files()
    rig.send(.update(.notice(Notice("Rated"))))
    rig.keys(.mark, .right, .copyTo)
    #expect(rig.report.menu?.count == 2 && rig.gallery.overlays.openNotice == nil)
  }

  @Test func sendTakesTheOpenPictureWhateverIsMarked() {
    var rig = Rig.files { $0.actions = [.init(key: "e", .run("gimp"))] }
    rig.keys(.mark, .right, .open, .send, .up, .open)
    #expect(rig.changes.last == .run("gimp", on: .exactly(ids(1))))
  }
}
