import CGLib
import CImaging
import Gallery
import Library
import Model
import Posix

/// Where a library's bookmark is kept between runs. One that can't be read counts as none.
struct BookmarkFile {
  private static let group: String = "Library"

  let path: FilePath

  /// Each set of folders is a library of its own.
  init(stateFolder: FilePath, libraryOf folders: [FilePath]) {
    let names: [UInt8] = folders.map { ($0.resolved ?? $0).bytes + [0] }
      .sorted { $0.lexicographicallyPrecedes($1) }.flatMap { $0 }
    path = stateFolder.appending(
      "fluidview/library-\(String(fv_hash(names, names.count), radix: 16))")
  }

  /// Nil where nothing is to be remembered: outside the library, in a kiosk, and under a script
  /// with no `--config`, which must give the same result each time.
  init?(for options: Options) {
    guard options.opensLibrary, options.usesStoredSettings, !options.isKiosk,
      let state = FilePath.userFolder("XDG_STATE_HOME", orInHome: ".local/state")
    else { return nil }
    let given: [FilePath] = options.paths.arguments.map(PathArguments.path(from:))
    self.init(
      stateFolder: state,
      libraryOf: given.isEmpty ? [PicturesFolder.find()].compactMap { $0 } : given)
  }

  func read() -> Bookmark? {
    let file: OpaquePointer? = g_key_file_new()
    defer { g_key_file_free(file) }
    guard path.status?.isRegularFile == true,
      path.withCString({ g_key_file_load_from_file(file, $0, GKeyFileFlags(0), nil) }) != 0
    else { return nil }
    func text(_ key: String) -> String {
      guard let value = g_key_file_get_value(file, Self.group, key, nil) else { return "" }
      defer { g_free(value) }
      return String(cString: value)
    }
    var bookmark = Bookmark()
    bookmark.isMosaic = text("layout") == "mosaic"
    if let width = Double(text("zoom")), width >= 0.5, width.isFinite {
      bookmark.zoom = .columnWidth(width)
    }
    if text("zoom") == "whole" { bookmark.zoom = .whole }
    if let picture = FileURI.decode(Array(text("picture").utf8)), let y = Double(text("y")),
      y.isFinite
    {
      bookmark.place = Bookmark.Place(picture: .file(picture), y: y)
    }
    return bookmark
  }

  /// A failure costs only the place, and isn't worth a message.
  func write(_ bookmark: Bookmark) {
    var lines: [String] = ["[\(Self.group)]", "layout=\(bookmark.isMosaic ? "mosaic" : "grid")"]
    switch bookmark.zoom {
    case .natural: break
    case .columnWidth(let width): lines.append("zoom=\(width)")
    case .whole: lines.append("zoom=whole")
    }
    // As an address, a name can hold no line break.
    if let place = bookmark.place { lines += ["picture=\(place.picture.uri)", "y=\(place.y)"] }
    path.parent.makeFolder()
    _ = path.replaceFile(with: Array((lines.joined(separator: "\n") + "\n").utf8))
  }
}
