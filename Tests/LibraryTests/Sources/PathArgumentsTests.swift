import Foundation
import TestSupport
import Testing

@testable import Imaging
@testable import Library
@testable import Model
@testable import Posix

struct PathArgumentsTests {
  private let folder: ScratchFolder
  /// For what the library keeps, which would otherwise be listed too.
  private let store: ScratchFolder

  init() throws { (folder, store) = try (ScratchFolder(), ScratchFolder()) }

  private func request(_ names: String...) -> PathArguments {
    PathArguments(arguments: names.map { folder[$0].bytes })
  }

  private func open(_ request: PathArguments, _ query: Query = Query()) throws -> (
    snapshot: Snapshot, openIndex: Int?
  ) {
    var options = LibraryOptions(in: store)
    options.query = query
    let first = try LibraryRig(request.source(), options: options).library.first
    guard case .replaced(let start, _) = first.change else { return (first, nil) }
    return (first, start.flatMap(first.index))
  }

  /// The pictures' paths, relative to the test's folder.
  private func list(_ request: PathArguments, _ query: Query = Query()) throws -> [String] {
    let snapshot = try open(request, query).snapshot
    return snapshot.pictures.map {
      let path = FileURI.decode(Array(snapshot[$0].primary.uri.utf8))?.text ?? ""
      return String(path.dropFirst(folder.path.text.count + 1))
    }
  }

  @Test func onlyPicturesAndVideosAreListed() throws {
    try folder.run(
      """
      touch b.JPG a.Png .hidden.jpg ._a.Png a.xmp movie.MOV c.jpg.part; echo hello > README
      cp $cases/grey.jpg download; cp $cases/alpha.webp d.jpg_large; cp $cases/wide-16bit.tif raw.NEF
      mkdir album.jpg; mkfifo pipe.jpg pipe; ln -s nowhere dangling.jpg; ln -s loop.jpg loop.jpg
      ln -s b.JPG link.jpg; ln -s pipe.jpg to-pipe.jpg; ln -s /dev/null device.jpg
      """)
    #expect(
      try list(request("")) == [
        "a.Png", "b.JPG", "d.jpg_large", "download", "link.jpg", "movie.MOV", "raw.NEF",
      ])
  }

  @Test func recursionWalksEachFolderOnce() throws {
    try folder.run(
      """
      mkdir -p top/z/deep top/.git top/locked outside; touch top/a.jpg top/z/b.jpg top/z/deep/c.jpg
      touch top/.git/x.jpg outside/d.jpg; chmod 0 top/locked
      ln -s .. top/z/up; ln -s z top/alias; ln -s ../outside top/out
      """)
    var request = request("top")
    #expect(try list(request) == ["top/a.jpg"])
    request.recursive = true
    #expect(try list(request) == ["top/a.jpg", "top/out/d.jpg", "top/z/b.jpg", "top/z/deep/c.jpg"])
  }

  @Test(arguments: [[0xE9, 0xFF], Array("50%25 #1".utf8), Array("a\nb".utf8), Array("-r".utf8)])
  func oddNamesOpenAndRoundTrip(stem: [UInt8]) throws {
    let path = try folder.write(
      ScratchFolder.cases.appending("alpha.webp").contents(), to: stem + ".webp".utf8)
    let item = try open(request("")).snapshot[0]
    #expect(item.primary == .file(path))
    let reopened = try open(PathArguments(arguments: [Array(item.primary.uri.utf8)]))
    #expect(reopened.snapshot[0] == item)
    #expect(try PictureFormat(of: OpenFile(path)) == .webp)
  }

  @Test func oneFileOpensWithItsFolderBehindIt() throws {
    try folder.run("touch 1.jpg 2.jpg 10.jpg .secret.jpg")
    let opened = try open(request("10.jpg"))
    #expect((opened.snapshot.count, opened.openIndex) == (3, 2))
    #expect(opened.snapshot.title == folder.path.lastComponent.text)
    let hidden = try open(request(".secret.jpg"))
    #expect((hidden.snapshot.count, hidden.openIndex) == (4, 0))
  }

  @Test func severalArgumentsKeepTheirOrderUnlessSorted() throws {
    try folder.run("mkdir m; touch z.jpg a.jpg m/2.jpg m/1.jpg")
    let request = request("z.jpg", "m", "a.jpg")
    #expect(try list(request) == ["z.jpg", "m/1.jpg", "m/2.jpg", "a.jpg"])
    #expect(try open(request).openIndex == nil)
    #expect(try list(request, Query(order: .name)) == ["a.jpg", "m/1.jpg", "m/2.jpg", "z.jpg"])
  }

  @Test func otherOrders() throws {
    try folder.run(
      """
      printf 22 > a.jpg; printf 333 > b.jpg; printf 1 > c.jpg
      touch -d @300 a.jpg; touch -d @100.5 c.jpg; touch -d @100.25 b.jpg
      """)
    let request = request("")
    #expect(try list(request, Query(order: .size)) == ["c.jpg", "a.jpg", "b.jpg"])
    #expect(try list(request, Query(order: .modified)) == ["b.jpg", "c.jpg", "a.jpg"])
    #expect(
      try list(request, Query(order: .modified, isReversed: true)) == ["a.jpg", "c.jpg", "b.jpg"])

    let shuffles = Set(try (0..<60).map { _ in try list(request, Query(order: .random)) })
    #expect(
      shuffles.count > 1 && shuffles.allSatisfy { $0.sorted() == ["a.jpg", "b.jpg", "c.jpg"] })
  }

  @Test(arguments: [false, true])
  func aStaleLineOfAListStillGetsACell(nullSeparated: Bool) throws {
    try folder.run("touch a.jpg b.jpg")
    let lines = [folder["b.jpg"].text, folder["gone.jpg"].text, FileURI.encode(folder["a.jpg"])]
    let text = lines.joined(separator: nullSeparated ? "\0" : "\r\n\n")
    let input = try OpenFile(folder.write(Array(text.utf8), to: "list.txt"))
    var request = PathArguments(arguments: [Array("-".utf8)], nullSeparated: nullSeparated)
    request.inputDescriptor = input.descriptor
    #expect(try list(request) == ["b.jpg", "gone.jpg", "a.jpg"])
    #expect(throws: SourceError.nothingListed) { try open(request) }
    withExtendedLifetime(input) {}
  }

  @Test(arguments: [["a.jpg", "b.jpg"], ["c\nd.jpg"]])
  func aListWithNoNULIsReadUnderNullToo(names: [String]) throws {
    for name in names { _ = try folder.write([], to: name) }
    let text = names.map { folder[$0].text }.joined(separator: "\n")
    let input = try OpenFile(folder.write(Array(text.utf8), to: "list.txt"))
    var request = PathArguments(arguments: [Array("-".utf8)], nullSeparated: true)
    request.inputDescriptor = input.descriptor
    #expect(try list(request).count == names.count)
    withExtendedLifetime(input) {}
  }

  @Test func aListInUTF16IsRead() throws {
    try folder.run("touch a.jpg é.jpg")
    let text = "\u{FEFF}\(folder["é.jpg"].text)\r\n\(folder["a.jpg"].text)\r\n"
    let bytes = Array(try #require(text.data(using: .utf16LittleEndian)))
    let input = try OpenFile(folder.write(bytes, to: "list.txt"))
    var request = PathArguments(arguments: [Array("-".utf8)])
    request.inputDescriptor = input.descriptor
    #expect(try list(request) == ["é.jpg", "a.jpg"])
    withExtendedLifetime(input) {}
  }

  @Test func blanksAroundALineCountOnlyWhenTheNameHasThem() throws {
    try folder.run("touch a.jpg b.jpg 'b.jpg '")
    let text = "  \(folder["a.jpg"].text) \t\n\(folder["b.jpg "].text)\n"
    let input = try OpenFile(folder.write(Array(text.utf8), to: "list.txt"))
    var request = PathArguments(arguments: [Array("-".utf8)])
    request.inputDescriptor = input.descriptor
    #expect(try list(request) == ["a.jpg", "b.jpg "])
    withExtendedLifetime(input) {}
  }

  @Test func faultsAreOneClearLine() throws {
    try folder.run("mkdir empty; touch a.jpg")
    func message(_ request: PathArguments) -> String? {
      #expect(throws: SourceError.self) { try open(request) }?.message
    }
    let root = folder.path.text
    #expect(message(request("no\nsuch")) == "no such file or folder: \(root)/no?such")
    #expect(message(request("a.jpg", "gone")) == "no such file or folder: \(root)/gone")
    #expect(message(request("empty")) == "no pictures in \(root)/empty")
    #expect(message(request("a.jpg/x")) == "can't read \(root)/a.jpg/x: Not a directory")
  }

  @Test func theSearchForAnyPictureStopsAtTheFirst() throws {
    try folder.run("mkdir -p a/b/c .git; touch notes.txt .git/x.jpg; ln -s .. a/up")
    #expect(!PicturesFolder.holdsPictures(folder.path))
    #expect(!PicturesFolder.holdsPictures(folder["absent"]))
    try folder.run("touch a/b/x.jpg")
    var listed: [FilePath] = []
    #expect(FolderScan.findsPicture(under: folder["a"]) { listed.append($0) })
    #expect(listed == [folder["a"], folder["a/b"]])
  }

  @Test func thePicturesFolderFollowsTheUsersSetting() throws {
    func found(_ setting: String) throws -> FilePath? {
      try folder.write(Array(setting.utf8), to: "config/user-dirs.dirs")
      return PicturesFolder.find(home: folder.path, configuration: folder["config"])
    }
    #expect(try found("") == nil)
    try folder.run("mkdir Pictures 'Meine Bilder'")
    #expect(try found("# XDG_PICTURES_DIR=\"/\"") == folder["Pictures"])
    #expect(try found("XDG_PICTURES_DIR=\"$HOME/Meine\\ Bilder\"\n") == folder["Meine Bilder"])
    #expect(try found("XDG_PICTURES_DIR=\"$HOME/\"") == nil)
  }
}
