import Glibc
import Posix

/// The watches of one collection, and how a subfolder's coming or going changes them.
final class WatchedFolders {
  /// For more subfolders than this at once, a survey is no slower.
  private static let subfolderLimit: Int = 256

  let inotify: Inotify
  private let scan: FileScan
  /// The watched folders, those awaited, and all above them: a change to one moves the watches.
  private var landmarks: Set<FilePath> = []
  /// Those that couldn't be listed when they were last tried.
  private var closed: Set<FilePath> = []
  /// Whether a survey has shown that each folder is reached in one way only. Otherwise one that goes
  /// may uncover another way to the same pictures.
  private var isPlainTree: Bool = false

  init(_ scan: FileScan, limit: Int) {
    self.scan = scan
    inotify = Inotify(limit: limit)
  }

  /// Ends up watching the folders that `survey` lists. It returns whether any was a link.
  func watchAll(_ survey: (_ watch: (FilePath) -> Void) -> Bool) {
    (landmarks, closed) = ([], [])
    inotify.rewatch { isPlainTree = !survey(watch) }
  }

  /// Whether a change to a folder's times or permissions leaves its listing as it was.
  func isStillOpen(_ folder: FilePath) -> Bool {
    landmarks.contains(folder) && !closed.contains(folder) && Self.canList(folder)
  }

  /// Whether its parent's events tell all that there is to know of a folder's going.
  func isToldOfByParent(_ folder: FilePath) -> Bool { isPlainTree && isSubfolder(folder) }

  /// Moves the watches for the subfolders among the changes, and adds what is in those. False when
  /// only a survey can tell what has happened.
  func followSubfolders(in changes: inout FolderChanges) -> Bool {
    var moved: [FilePath] = []
    for path in changes.touched.union(changes.renames.flatMap { [$0.from, $0.to] }) {
      if landmarks.contains(path) {
        guard isToldOfByParent(path) else { return false }
      } else if !isSubfolder(path) || path.status?.isFolder != true {
        continue
      }
      guard path.linkTarget == nil else { return false }
      moved.append(path)
    }
    let all = Set(moved)
    moved.removeAll { all.contains($0.parent) }
    guard !moved.isEmpty else { return true }
    guard moved.count <= Self.subfolderLimit, !landmarks.isEmpty else { return false }
    let known: [FilePath] = moved.filter(landmarks.contains)
    changes.doubtfulFolders += known
    if !known.isEmpty { landmarks = landmarks.filter { !known.contains(where: $0.isWithin) } }
    var isPlain = true
    inotify.rewatch(within: known) {
      for folder in moved where isPlain && folder.status?.isFolder == true {
        let inside = try? FolderScan(folder, recursive: true, willList: watch)
        isPlain = inside?.hasLinkedFolders != true
        if let inside, isPlain { changes.noteContents(of: folder, inside) }
      }
    }
    return isPlain && !inotify.isIncomplete
  }

  /// Whether it is one that a recursive scan would go into, and neither a top nor above one.
  private func isSubfolder(_ path: FilePath) -> Bool {
    scan.isRecursive && scan.reaches(path) && !FolderScan.passesOver(path)
      && !scan.tops.contains { $0.isWithin(path) }
  }

  private func watch(_ folder: FilePath) {
    inotify.watch(folder)
    if Self.canList(folder) { closed.remove(folder) } else { closed.insert(folder) }
    var path: FilePath = folder
    while landmarks.insert(path).inserted { path = path.parent }
  }

  private static func canList(_ folder: FilePath) -> Bool {
    folder.withCString { access($0, R_OK | X_OK) } == 0
  }
}
