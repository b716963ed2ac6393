import Model
import Posix

/// A folder's pictures, with its subfolders as tiles or flattened.
struct FolderSource: FileSource {
  private(set) var scan: FileScan
  private let path: FilePath
  /// A file in it that was asked for by name.
  private let named: FilePath?

  init(_ path: FilePath, isRecursive: Bool = false, opening named: FilePath? = nil) {
    self.path = path
    self.named = named
    scan = FileScan(folder: path, isRecursive: isRecursive)
  }

  var name: String { path.lastComponent.text }
  var capabilities: Capabilities { .trash }
  var folder: Location? { .file(path) }

  mutating func list(until cancellation: Cancellation) throws(SourceError) -> Contents {
    do {
      scan = try FileScan(listing: path, isRecursive: scan.isRecursive)
    } catch {
      scan = FileScan(folder: path, isRecursive: scan.isRecursive)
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
    guard let inside = file.moved(from: path, to: FilePath("")) else { return false }
    let parts: [ArraySlice<UInt8>] = inside.bytes.split(separator: FilePath.separator)
    return (scan.isRecursive || parts.count == 1)
      && !parts.contains { $0.first == UInt8(ascii: ".") }
      && !parts.dropLast().contains(where: JunkFolder.isNamed) && FolderScan.isPicture(file)
  }

  func names(_ file: FilePath) -> Bool { file == named }
  func wasMissing(_ file: FilePath) -> Bool { false }

  func ownPaths() -> (FilePath) -> FilePath? {
    let real: FilePath = path.resolved ?? path
    return { file in
      [real, path].lazy.filter { scan.isRecursive || file.parent == $0 }
        .compactMap { file.moved(from: $0, to: path) }.first
    }
  }

  /// A raw file or sidecar opens as its picture. Any other file opens whatever it looks like.
  private mutating func number(opening file: FilePath) -> Int {
    let (name, companion) = (file.lastComponent.bytes, CompanionIndex([file]))
    let found: Int? = (0..<scan.names.count).first {
      companion.isEmpty
        ? scan.names[$0] == name[...]
        : !companion.companions(of: path.appending(scan.names[$0])).isEmpty
    }
    if found == nil { scan.names.append(name) }
    return found ?? scan.names.count - 1
  }
}
