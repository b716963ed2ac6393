import Model
import Posix

/// A folder's pictures, with its subfolders as tiles or flattened, or the timeline of a library.
struct FolderSource: FileSource {
  var scan: FileScan
  let isTimeline: Bool
  /// A file in it that was asked for by name.
  private let named: FilePath?

  init(_ path: FilePath, isRecursive: Bool = false, opening named: FilePath? = nil) {
    self.named = named
    (scan, isTimeline) = (FileScan(tops: [path], isRecursive: isRecursive), false)
  }

  init(timelineOf tops: [FilePath]) {
    (scan, isTimeline, named) = (FileScan(tops: tops, isRecursive: true), true, nil)
  }

  var name: String { scan.tops.count == 1 ? scan.base.lastComponent.text : "Library" }
  var capabilities: Capabilities { [.trash, .files] }
  var folder: Location? { isTimeline ? nil : .file(scan.base) }
  /// Whether what it lists is remembered from one run to the next.
  var hasCatalog: Bool { scan.isRecursive && named == nil }
  /// The folders that `Request.showLibrary` goes by, when this is what was opened.
  var libraryTops: [FilePath]? {
    isTimeline || (!scan.isRecursive && named == nil) ? scan.tops : nil
  }

  mutating func list(until cancellation: Cancellation) throws(SourceError) -> Contents {
    do {
      scan = try FileScan(listing: scan.tops, isRecursive: scan.isRecursive)
    } catch {
      scan = FileScan(tops: scan.tops, isRecursive: scan.isRecursive)
      // A file may be readable in a folder that can't be listed.
      if named == nil { throw error }
    }
    let opening: Int? = named.map { number(opening: $0) }
    var contents: Contents = scan.contents(title: name)
    contents.folders = scan.subfolders.map(Location.file)
    (contents.byName, contents.opening) = (NaturalOrder.sort(scan.names), opening)
    return contents
  }

  func entering(_ folder: Location) -> (any Source)? { folder.path.map { FolderSource($0) } }

  func admits(_ file: FilePath) -> Bool {
    scan.reaches(file) && FolderScan.isPicture(file)
  }

  func names(_ file: FilePath) -> Bool { file == named }
  func wasMissing(_ file: FilePath) -> Bool { false }

  func ownPaths() -> (FilePath) -> FilePath? {
    let ways: [(from: FilePath, to: FilePath)] = scan.tops.flatMap {
      [($0.resolved ?? $0, $0), ($0, $0)]
    }
    return { file in
      ways.lazy.filter { scan.isRecursive || file.parent == $0.from }
        .compactMap { file.moved(from: $0.from, to: $0.to) }.first
    }
  }

  /// A raw file or sidecar opens as its picture. Any other file opens whatever it looks like.
  private mutating func number(opening file: FilePath) -> Int {
    let (name, companion) = (file.lastComponent.bytes, CompanionIndex([file]))
    let found: Int? = (0..<scan.names.count).first {
      ![.raw, .sidecar].contains(FileNameHint(file))
        ? scan.names[$0] == name[...]
        : scan.names[$0] == name[...]
          || !companion.companions(of: scan.base.appending(scan.names[$0])).isEmpty
    }
    if found == nil { scan.names.append(name) }
    return found ?? scan.names.count - 1
  }
}
