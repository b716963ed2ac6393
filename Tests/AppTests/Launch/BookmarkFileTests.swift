import Foundation
import Testing

@testable import App
@testable import Gallery
@testable import Posix

@Suite struct BookmarkFileTests {
  private func file(in sandbox: Sandbox, of folders: String...) -> BookmarkFile {
    BookmarkFile(stateFolder: FilePath(sandbox.home.path), libraryOf: folders.map { FilePath($0) })
  }

  @Test(arguments: [Bookmark.Zoom.natural, .columnWidth(41.25), .whole])
  func comesBackWhole(zoom: Bookmark.Zoom) throws {
    let sandbox = try Sandbox()
    var bookmark = Bookmark()
    (bookmark.zoom, bookmark.isMosaic) = (zoom, zoom == .whole)
    let name = Array("/a/zoom=1\n[x] #\\ é".utf8) + [0xFF]
    bookmark.place = .init(picture: .file(FilePath(bytes: name)), y: 96.5)
    file(in: sandbox, of: "/a", "/b").write(bookmark)
    #expect(file(in: sandbox, of: "/b", "/a").read() == bookmark)
    #expect(file(in: sandbox, of: "/a").read() == nil)
  }

  @Test(arguments: [
    "", "\0\u{1}junk", "[Library]\nzoom=-3\ny=nan\npicture=file:///a\n", "[Library]\nzoom=inf",
  ])
  func damageCountsAsNothing(text: String) throws {
    let sandbox = try Sandbox()
    let file = file(in: sandbox, of: "/a")
    file.write(Bookmark())
    #expect(file.path.replaceFile(with: Array(text.utf8)))
    #expect(file.read() ?? Bookmark() == Bookmark())
  }
}
