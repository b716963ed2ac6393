import Testing

@testable import App
@testable import Gallery

@Suite struct KeyMapTests {
  private func input(_ name: String, isRepeat: Bool = false, actions: [String] = []) throws
    -> Input?
  {
    let keys = KeyMap(actions: try actions.map { try #require(KeyChord(name: $0)) })
    return keys.input(for: try press(name, isRepeat: isRepeat))
  }

  /// As on a US keyboard, unless it types something else.
  private func press(_ name: String, typing text: String? = nil, isRepeat: Bool = false) throws
    -> KeyPress
  {
    let chord = try #require(KeyChord(name: name))
    return KeyPress(chord: chord, text: text ?? chord.text, isRepeat: isRepeat)
  }

  private func keys(_ lines: String) throws -> KeyMap {
    let file = try ConfigFile(Array("[keys]\n\(lines)".replacing(";", with: "\n").utf8), name: "")
    return try Options(file, beneath: Options()).keys
  }

  private func command(_ name: String, isRepeat: Bool = false) throws -> Command? {
    try input(name, isRepeat: isRepeat)?.command
  }

  /// As X11 reports them, for a US, a French and a Swiss keyboard.
  @Test(arguments: [
    ("ctrl+1", "1", Command.rate1), ("ctrl+0", "0", .rate0), ("ctrl+shift+&", "1", .rate1),
    ("ctrl+shift+1", "+", .zoomIn),
  ])
  func controlCountsThoughTheKeyTypes(name: String, text: String, expected: Command) throws {
    #expect(KeyMap(actions: []).input(for: try press(name, typing: text))?.command == expected)
  }

  @Test func panesAreChosenWithControlStillHeldForTheStars() throws {
    #expect(try command("ctrl+Tab") == .nextPane && command("ctrl+shift+Tab") == .previousPane)
  }

  private static let moving: [(Command, [String])] = [
    (.left, ["Left", "h", "ctrl+h"]), (.right, ["Right", "l"]), (.up, ["Up", "k", "shift+Up"]),
    (.down, ["Down", "j"]), (.panLeft, ["shift+Left", "shift+h", "ctrl+shift+Left"]),
    (.panRight, ["shift+Right", "shift+l"]), (.next, ["Space"]), (.previous, ["Backspace"]),
    (.first, ["Home", "g"]), (.last, ["End", "G"]), (.pageUp, ["PageUp"]),
    (.pageDown, ["PageDown"]), (.zoomIn, ["+", "=", "shift+=", "ctrl+=", "Keypad +"]),
    (.zoomOut, ["-", "Keypad -"]), (.fit, ["0", "Keypad 0"]),
    (.actualPixels, ["1", "shift+1", "Keypad 1"]), (.skipBack, ["ctrl+Left"]),
    (.skipForward, ["ctrl+Right"]),
  ]
  private static let single: [(Command, [String])] = [
    (.open, ["Return", "Keypad Enter"]), (.back, ["Escape", "AC Back"]), (.mark, ["m"]),
    (.onlyMarked, ["shift+m"]), (.trash, ["Delete", "shift+Delete"]), (.trashUnmarked, ["shift+x"]),
    (.info, ["i"]), (.menu, ["o", "F10", "Application"]), (.sortMenu, ["shift+o"]), (.help, ["F1"]),
    (.slideshow, ["s"]), (.retry, ["r", "F5"]), (.reject, ["ctrl+r"]), (.rate0, ["ctrl+0"]),
    (.rate3, ["ctrl+3", "ctrl+shift+3"]), (.fullscreen, ["f", "F11"]),
    (.quit, ["q", "shift+q", "ctrl+q", "ctrl+w"]), (.markAll, ["ctrl+a"]),
    (.unmarkAll, ["ctrl+shift+a"]), (.copyPath, ["ctrl+c"]), (.filter, ["ctrl+f"]),
    (.undo, ["ctrl+z"]), (.play, ["p"]), (.mute, ["ctrl+m"]),
  ]

  @Test func keysThatMoveOrZoomRepeat() throws {
    for (expected, names) in Self.moving {
      for name in names {
        #expect(try command(name) == expected, "\(name)")
        #expect(try command(name, isRepeat: true) == expected, "\(name)")
      }
    }
  }

  @Test func theOtherKeysActOnceWhileHeld() throws {
    for (expected, names) in Self.single {
      for name in names {
        #expect(try command(name) == expected, "\(name)")
        #expect(try command(name, isRepeat: true) == nil, "\(name)")
      }
    }
  }

  @Test(arguments: [
    "x", "ctrl+x", "ctrl+shift+x", "ctrl+Delete", "ctrl+shift+z", "z", "a", "3", "alt+Delete",
    "alt+.",
    "ctrl+.", "alt+Left",
  ])
  func aNearMissDoesNothing(name: String) throws { #expect(try command(name) == nil) }

  @Test func punctuationIsKnownByWhatItTypes() {
    let typed = ["/", "?", "<", ">", "m", "+", "1", "?!"].map {
      KeyMap(actions: []).input(for: KeyPress(text: $0))?.command
    }
    #expect(typed == [.filter, .help, .turnLeft, .turnRight, nil, .zoomIn, nil, nil])
  }

  @Test(arguments: [
    ("6", "-", Command?.some(.zoomOut)), ("1", "&", .actualPixels), ("shift+1", "+", .zoomIn),
    ("shift++", "?", .help), ("shift+0", "=", .zoomIn), ("shift+.", ":", nil), ("0", "à", .fit),
  ])
  func theTypedSignComesBeforeItsKey(key: String, text: String, expected: Command?) throws {
    #expect(KeyMap(actions: []).input(for: try press(key, typing: text))?.command == expected)
  }

  @Test func aHeldSignDoesNotToggleOverAndOver() throws {
    #expect(try command(".") == .favourite)
    #expect(try command(".", isRepeat: true) == nil)
  }

  @Test func bindingsReplaceAndRemoveKeys() throws {
    let map = try keys("n=next;alt+d=trash;Delete=none;N=previous;shift+/=quit;equal=fit;q=")
    let found = try [
      "n", "shift+n", "alt+d", "d", "Delete", "shift+Delete", "?", "=", "q", "Space",
    ]
    .map { map.input(for: try press($0))?.command }
    #expect(found == [.next, .previous, .trash, nil, nil, nil, .quit, .fit, nil, .next])
    #expect(
      map.changedKeys == [
        .next: ["n", "Space"], .previous: ["shift+n", "Backspace"], .trash: ["alt+d"],
        .quit: ["shift+/", "ctrl+q", "ctrl+w"], .help: ["F1"], .fit: ["=", "0"], .zoomIn: ["+"],
      ])
  }

  @Test func reboundKeysStillSteerAQuestionAndAField() throws {
    let map = try keys("Return=trash;Escape=quit;Backspace=trash;n=next")
    let steering = try ["Return", "Escape", "Backspace"].map { try press($0) }
    #expect(steering.map { map.input(for: $0)?.command } == [.trash, .quit, .trash])
    #expect(
      steering.map { map.input(for: $0, isAsking: true)?.command } == [.open, .back, .previous])
    guard case .typed("n") = map.input(for: try press("n"), isAsking: true, isTyping: true) else {
      throw Failure.unable("n wasn't typed")
    }
  }

  @Test func anActionOverridesItsKeyAndRunsOnce() throws {
    #expect(try input("m", actions: ["e", "m"])?.action == 1)
    #expect(try input("shift+m", actions: ["m"])?.command == .onlyMarked)
    #expect(try input("Left", isRepeat: true, actions: ["Left"]) == nil)
    #expect(try input("-", actions: ["-"])?.action == 0)
    let keys = KeyMap(actions: [try #require(KeyChord(name: "shift+/"))])
    #expect(keys.input(for: KeyPress(text: "?"))?.action == 0)
  }

  @Test(arguments: Command.allCases) func everyRowOfTheTableIsReachable(row: Command) throws {
    for name in row.entry.keys { #expect(try command(name) == row, "\(name)") }
    #expect(try ScriptCommand.parse(Array("do \(row.rawValue)".utf8)) == .command(row))
    #expect(Help.text.contains("(\(row.rawValue))"))
  }
}

extension Input {
  fileprivate var command: Command? {
    if case .command(let command) = self { command } else { nil }
  }
  fileprivate var action: Int? { if case .action(let number) = self { number } else { nil } }
}
