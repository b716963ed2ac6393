import Glibc
import Model
import Posix

/// Files and folders that were named one by one, in that order.
struct PathListSource: FileSource {
  struct Entry {
    var path: FilePath
    /// A wrong argument is an error. A wrong line only gets a failed cell, since lists are long
    /// and go stale.
    var isLine: Bool
  }

  private(set) var scan: FileScan = FileScan(tops: [])
  private let entries: [Entry]
  private let isRecursive: Bool
  private var missing: Set<FilePath> = []

  init(_ entries: [Entry], isRecursive: Bool) {
    self.entries = entries
    self.isRecursive = isRecursive
  }

  var name: String { "Pictures" }
  var capabilities: Capabilities { [.trash, .files, .ownOrder] }

  mutating func list(until cancellation: Cancellation) throws(SourceError) -> Contents {
    scan = FileScan(tops: [])
    var paths = NameList()
    var firstFault: SourceError?
    var foundCount = 0
    // As `find` does, a list may name a folder and then its files.
    let lines = Dictionary(grouping: entries.filter(\.isLine).map(\.path.absolute), by: \.parent)
    for entry in entries {
      let absolute: FilePath = entry.path.absolute
      if entry.isLine, lines[absolute]?.contains(where: { $0.status?.isFolder == false }) == true {
        continue
      }
      let before: Int = paths.count
      do throws(SourceError) {
        try add(entry.path, to: &paths)
        foundCount += paths.count - before
      } catch {
        guard entry.isLine else { throw error }
        firstFault = firstFault ?? error
        if entry.path.status?.isFolder != true { paths.append(absolute.bytes) }
        missing.insert(absolute)
      }
    }
    guard foundCount > 0 else { throw firstFault ?? .nothingListed }
    scan.names = Self.withoutCompanions(paths)
    return scan.contents(title: title(for: scan.names))
  }

  func admits(_ path: FilePath) -> Bool { false }
  func names(_ path: FilePath) -> Bool { true }
  func wasMissing(_ path: FilePath) -> Bool { missing.contains(path) }

  func ownPaths() -> (FilePath) -> FilePath? {
    let folders = Dictionary(scan.parents.map { ($0.resolved ?? $0, $0) }) { first, _ in first }
    return { folders[$0.parent]?.appending($0.lastComponent.bytes) }
  }

  private func add(_ path: FilePath, to paths: inout NameList) throws(SourceError) {
    let absolute: FilePath = path.absolute
    guard let status = path.status else { throw SourceError(errno: errno, at: path) }
    guard status.isFolder else { return paths.append(absolute.bytes) }
    let found = try FolderScan(absolute, recursive: isRecursive)
    // The scan has only guessed which files are clips and originals.
    var names: NameList = found.names
    let shown = Set((0..<names.count).map { names[$0] })
    for name in (0..<found.companionNames.count).map({ found.companionNames[$0] })
    where FileNameHint(name).isShown && !shown.contains(name) { names.append(name) }
    for index in NaturalOrder.sort(names) { paths.append(absolute.appending(names[index]).bytes) }
  }

  /// A shell's `*` names every file of a shot, and those still make one asset.
  private static func withoutCompanions(_ names: NameList) -> NameList {
    let paths = Array(names.paths(in: FilePath("")))
    let index = CompanionIndex(paths)
    guard !index.isEmpty else { return names }
    var links = ShotLinks()
    // A wrong guess would lose a file its place in the list.
    for files in index.mediaCount > 0 ? Dictionary(grouping: Set(paths), by: \.parent) : [:] {
      links.update(from: ShotLinks(among: files.value, read: ClueReader().read))
    }
    var parts: Set<Int> = ShotParts.find(among: names) {
      links.stills(of: paths[$0])?.isEmpty == false
    } isStranger: {
      links.isStranger(paths[$0])
    }
    let owned = Set(paths.flatMap { index.companions(of: $0, links: links) })
    parts.formUnion(
      paths.indices.filter { FileNameHint(paths[$0]) == .sidecar && owned.contains(paths[$0]) })
    return names.without(parts)
  }

  /// The name of the folder that holds them all, if one does.
  private func title(for paths: NameList) -> String {
    let folder: FilePath = FilePath(bytes: Array(paths[0])).parent
    let prefix: [UInt8] = folder.appending("").bytes
    let isShared: Bool = (0..<paths.count).allSatisfy { paths[$0].starts(with: prefix) }
    return isShared ? folder.lastComponent.text : name
  }
}
