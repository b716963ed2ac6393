import Foundation
import Posix
import Testing

@testable import App
@testable import Gallery

@Suite struct ConfigTests {
  private let sandbox: Sandbox
  private var path: String { sandbox.home.path + "/.config/fluidview/config" }

  init() throws { sandbox = try Sandbox(flatPictures: 3) }

  private func store(_ text: String) throws {
    try FileManager.default.createDirectory(
      atPath: FilePath(path).parent.text, withIntermediateDirectories: true)
    try Data(text.utf8).write(to: URL(fileURLWithPath: path))
  }

  private func options(_ text: String, _ line: String = "") throws -> Options {
    try store(text)
    return try Options(
      arguments: line.split(separator: " ").map { Array($0.utf8) }, defaultConfig: FilePath(path))
  }

  @Test(arguments: [
    "[options]\ntheme=light\nrecursive=true\n[keys]\nalt+d=trash\n[actions]\ne=a \\n;#b",
    "\u{FEFF}[options]\r\ntheme=light\r\nrecursive=true\r\n\r\n[keys]\r\nalt+d=trash\r\n[actions]\r\ne=a \\n;#b\r\n",
    " # Mine\n [Options] \n\tTheme = \"Light\" \nrecursive= Yes\n[KEYS]\nalt+d = Trash\t\n[actions]\ne = a \\n;#b  \n\n",
    "[options]\ntheme=dark\nmute=true\n[actions]\ne=x\ne=a \\n;#b\n[keys]\nalt+d=quit\nalt+d=trash\n[options]\ntheme=light\nrecursive=1\nmute=off",
  ])
  func readsAFileAsPeopleTypeIt(text: String) throws {
    let options = try options(text)
    #expect(options.appearance == .light && options.paths.recursive && !options.isMuted)
    #expect(options.settings.changedKeys == [.trash: ["alt+d", "Delete"]])
    #expect(options.actions.map(\.work) == [.run("a \\n;#b")] && options.opensLibrary)
  }

  @Test(arguments: [
    ("[options]\n\nthem=light", "line 3: unknown option 'them' (did you mean theme?)"),
    ("[options]\ntheme=ligth", "line 2: theme takes dark|light, not 'ligth' (did you mean light?)"),
    ("[options]\nrecursive=maybe", "line 2: recursive takes true or false, not 'maybe'"),
    (
      "[options]\nmute",
      "line 2: 'mute' is not NAME=VALUE, a [group] or a # comment (did you mean mute=true?)"
    ),
    ("[options]\nscript=x", "line 2: script is only for the command line"),
    ("[option]", "line 1: unknown group [option] (did you mean [options]?)"),
    ("theme=light", "line 1: 'theme' needs [options], [keys] or [actions] above it"),
    ("[keys]\nn=nxet", "line 2: no command is named 'nxet' (did you mean next?)"),
    ("[keys]\ncrtl+Delte=next", "line 2: unknown key 'crtl+Delte' (did you mean ctrl+delete?)"),
    ("[keys]\nctrl+x w=next", "line 2: unknown key 'ctrl+x w'"),
    ("[keys]\nctrl-d=next", "line 2: unknown key 'ctrl-d' (did you mean ctrl+d?)"),
    ("[keys]\n]=next", "line 2: write bracketright for the key ]"),
    ("[keys]\n==next", "line 2: write equal for the key ="),
    ("[keys]\nctrl+==next", "line 2: write equal for the key ="),
    ("[keys]\nleft=n", "line 2: the key comes first: n=left"),
    (
      "[options]\ncopy-to=k=/a # mine",
      "line 2: put a comment on a line of its own, or quotes around a folder with a #"
    ),
    ("[actions]\ne=", "line 2: e needs a command, such as gimp"),
    ("[\0k\0", "line 1: this isn't plain text: save it as UTF-8"),
  ])
  func aWrongLineIsNamed(text: String, message: String) {
    #expect(
      #expect(throws: Failure.self) { try options(text, "--theme dark") }
        == .misuse("\(path), \(message)"))
  }

  @Test(arguments: [
    "move-to = K = \"/My #1\"", "move-to='shift+k=\"/My #1\"'",
    "copy-to=K=/other\nmove-to=K='/My #1'", "[actions]\nK=x\n[options]\nmove-to=K='/My #1'",
  ])
  func aFolderGoesOnItsKey(lines: String) throws {
    let actions = try options("[options]\n" + lines).actions
    #expect(actions.map(\.key) == [KeyChord(name: "shift+k")])
    #expect(actions.map(\.work) == [.transfer(.move, to: FilePath("/My #1"))])
  }

  @Test(arguments: [
    ("\"echo hi\"", "echo hi"), ("'/My Apps/run'", "'/My Apps/run'"), ("'a' 'b'", "'a' 'b'"),
  ])
  func quotesStayWhereTheShellNeedsThem(written: String, command: String) throws {
    #expect(try options("[actions]\ne=\(written)").actions.map(\.work) == [.run(command)])
    #expect(try options("[actions]\ne=\(written)", "--no-action").actions.isEmpty)
  }

  @Test(arguments: ["--action f=mine", "--copy-to f=/mine"])
  func noActionSkipsTheStoredOnesBesideAGivenOne(given: String) throws {
    let text = "[options]\naction=d=stored\n[actions]\ne=stored"
    #expect(try options(text, given).actions.map(\.keyName) == ["f", "d", "e"])
    #expect(try options(text, "--no-action \(given)").actions.map(\.keyName) == ["f"])
  }

  @Test(arguments: ["library=\"\"", "library=false\nlibrary=", "library=true\nlibrary="])
  func noValueLeavesTheLibraryToABareCommand(lines: String) throws {
    #expect(try options("[options]\n" + lines).opensLibrary)
    #expect(try !options("[options]\n" + lines, "trip").opensLibrary)
  }

  @Test func quotesInASearchAreKept() throws {
    #expect(try options("[options]\nfilter=\"red car\"").query.text == "\"red car\"")
  }

  @Test func aNamedFileIsWhatOpens() throws {
    let (text, file) = ("[options]\nlibrary=true\nstart-at=3", sandbox.path("0.png"))
    for line in [file, "--start-at \(file)"] {
      let given = try options(text, line)
      #expect(!given.opensLibrary && given.startAt == nil)
      #expect(given.paths.arguments == [Array(file.utf8)])
    }
  }

  @Test(arguments: ["config.md", "from-nsxiv-and-feh.md"])
  func theManualsExamplesAreRight(page: String) throws {
    let folder = URL(fileURLWithPath: #filePath + "/../../../../docs").standardized
    let text = try String(contentsOf: folder.appendingPathComponent(page), encoding: .utf8)
    let lines = text.split(separator: "\n").drop { !$0.hasPrefix("    [") }
    let example = lines.filter { $0.hasPrefix("    ") }.joined(separator: "\n")
    #expect(try options(example).bindings.count >= 3)
  }

  @Test func theCommandLineWins() throws {
    let text = """
      [options]
      theme=light
      recursive=true
      library=true
      layout=mosaic
      copy-to=a=/one
      copy-to=b=/two
      [keys]
      e=next
      [actions]
      f=stored
      """
    let given = try options(
      text, "--theme dark --no-recursive --action e=x --action f=y \(sandbox.path("0.png"))")
    #expect(given.appearance == .dark && !given.paths.recursive && !given.opensLibrary)
    #expect(given.settings.actions.map(\.title) == ["x", "y", "Copy to one", "Copy to two"])
    #expect(given.settings.changedKeys[.next] == nil)
    #expect(try options(text, sandbox.pictures.path).opensLibrary)
    #expect(try options(text, "--demo recipes").settings.layout == .list)
    #expect(try options("[options]\ndemo=cards", "trip").demo == nil)
    #expect(try !options("[options]\nlibrary=false").opensLibrary)
  }

  @Test(arguments: ["--no-config", "--script -", "--help", "--generate config"])
  func someCommandsReadNone(line: String) throws {
    #expect(try options("[options]\ntheme=light\nwrong", line).appearance == nil)
  }

  @Test func theGeneratedFileHoldsTheDefaults() throws {
    let generated = try Program(["--generate", "config"], in: sandbox).finish().output
    #expect(try options(generated).bindings.isEmpty)
    #expect(try options(generated.replacing(/\n#(?=[^ ])/, with: "\n")).opensLibrary)
    let options = try options(generated.replacing(/\n#(?=[^ ])/, with: "\n"), "trip")
    #expect(options.bindings.count == Command.allCases.flatMap(\.entry.keys).count)
    for binding in options.bindings {
      let press = KeyPress(chord: binding.key, text: binding.key.text)
      guard case .command(binding.command) = KeyMap(actions: []).input(for: press) else {
        throw Failure.unable(binding.keyName)
      }
    }
    var plain = Options()
    (plain.paths, plain.transition, plain.bindings) = (options.paths, .fluid, options.bindings)
    #expect(String(reflecting: options) == String(reflecting: plain))
  }

  @Test func theProgramFollowsIt() throws {
    try store("[options]\ntheme=light\n[keys]\nn=next\nalt+d=trash\n[actions]\ne=echo >ran")
    let program = try Program(scripted: ["--config", path, "trip"], in: sandbox)
    #expect(try program.shot(after: "settle")[640, 780] == [255, 255, 255])
    #expect(try program.photo(after: "key Return;key n;key d").name == "1.png")
    #expect(try program.run("key e;key alt+d;settle").count == 2)
    #expect(
      try program.run("key ?").panel?.contains(["alt+d, Delete", "Move to the trash"]) == true)
    #expect(try program.finish().status == 0)
    #expect(
      try sandbox.shell("until [ -s ran ]; do sleep 0.05; done; cat ran") == sandbox.path("1.png")
        + "\n")
  }

  @Test func aFaultyOrMissingFileEndsTheRun() throws {
    try store("[keys]\nn=nxet")
    let wrong = try Program(["trip"], in: sandbox).finish()
    #expect(wrong.status == 2 && wrong.errors.hasPrefix("fluidview: \(path), line 2: "))
    let missing = try Program(["--config", "nowhere"], in: sandbox).finish()
    #expect(missing.status == 1)
    #expect(
      missing.errors.lowercased()
        == "fluidview: can't read the config file nowhere: no such file or directory\n")
    let folder = try Program(["--config", "trip"], in: sandbox).finish()
    #expect(folder.errors.lowercased().hasSuffix("trip: is a directory\n"))
  }
}
