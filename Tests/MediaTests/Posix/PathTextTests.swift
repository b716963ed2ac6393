import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

struct PathTextTests {
  @Test func everyByteSurvivesAnAddress() {
    let path = FilePath(bytes: Array("/".utf8) + Array(1...255))
    let address = FileURI.encode(path)
    #expect(address.utf8.allSatisfy { (0x21...0x7E).contains($0) && $0 != UInt8(ascii: "#") })
    #expect(FileURI.decode(Array(address.utf8)) == path)
  }

  @Test(arguments: [
    ("file:///a%20b/c%23.jpg", "/a b/c#.jpg"), ("FILE://localhost/a", "/a"),
    ("file:///100%/%zz%4", "/100%/%zz%4"), ("file://elsewhere/a", nil), ("/a%20b", nil),
    ("file:///a%00b", nil),
  ])
  func addressesDecode(address: String, path: String?) {
    #expect(FileURI.decode(Array(address.utf8))?.text == path)
  }

  @Test func listsMayComeFromAnyEditor() {
    let lines = LineSplitter.split(Array("\u{FEFF}a.jpg\r\n\r\n \t\n b c.jpg\nlast".utf8))
    #expect(lines == ["a.jpg", " b c.jpg", "last"].map { Array($0.utf8) })
  }

  @Test func nullSeparatedEntriesKeepEveryOtherByte() {
    let entries = LineSplitter.split(Array("a\nb\r\0\0 \0".utf8), nullSeparated: true)
    #expect(entries == ["a\nb\r", " "].map { Array($0.utf8) })
  }

  @Test func dotsFollowTheFileSystem() throws {
    let folder = try ScratchFolder()
    try folder.run("mkdir -p real/inner; ln -s real/inner link")
    #expect(folder["./link//a.jpg"].absolute == folder["link/a.jpg"])
    #expect(folder["link/../a.jpg"].absolute == folder["real/a.jpg"])
    #expect(FilePath("/../a/").absolute == FilePath("/a"))
  }

  @Test func itemsHaveNamesAndAddresses() {
    let file = Asset(.file(FilePath("/trip/a #1.jpg")))
    #expect((file.name, file.primary.uri) == ("a #1.jpg", "file:///trip/a%20%231.jpg"))
    #expect(Asset(.remote("https://example.test/x/b%20c.png?w=2")).name == "b c.png")
    let drawing = Asset(.builtIn("dunes"), title: "Dunes")
    #expect((drawing.name, drawing.primary.uri) == ("Dunes", "builtin:dunes"))
  }

  @Test func mutatedTextParsesToSomethingValid() {
    var mutator = ByteMutator(seed: 1)
    let settings = Array("\u{FEFF}# x\r\nXDG_PICTURES_DIR=\"$HOME/a \\\"b\"\r\n\n".utf8)
    for _ in 0..<2000 {
      let text = mutator.mutate(settings)
      #expect(LineSplitter.split(text).allSatisfy { !$0.isEmpty && !$0.contains(0x0A) })
      #expect(PicturesFolder.picturesSetting(in: text, home: FilePath("/h"))?.isAbsolute != false)
      if let path = FileURI.decode(mutator.mutate(Array("file:///a%20b/%C3%A9%25.jpg".utf8))) {
        #expect(FileURI.decode(Array(FileURI.encode(path).utf8)) == path)
      }
    }
  }
}
