import Glibc
import Posix

/// Counts the pictures in and below each of some folders, a little at a time, and the folders in
/// turn, so that a huge one keeps no small one waiting.
struct PictureCounter {
  private struct Tally {
    let root: FilePath
    var pending: [FilePath]
    /// By device and inode, so that links count nothing twice.
    var visited: Set<[UInt64]> = []
    var count: Int = 0
    /// Files that were opened to see what they are, and weren't pictures.
    var missCount: Int = 0
  }

  /// A tree with more folders than this is a whole system, not an album, and gets no count.
  private static let folderLimit: Int = 100_000
  /// Past this many misses in one tree, only extensions decide.
  private static let missLimit: Int = 100
  /// Work is measured in names listed. Opening a folder or a file costs as much as this many.
  private static let openingCost: Int = 20

  private var tallies: ArraySlice<Tally>

  init(_ folders: [FilePath]) { tallies = folders.map { Tally(root: $0, pending: [$0]) }[...] }

  var isDone: Bool { tallies.isEmpty }

  /// Lists folders until it has done that much work, and returns the counts that it finished.
  mutating func advance(by work: Int, until stop: Cancellation) -> [FilePath: Int] {
    var counts: [FilePath: Int] = [:]
    var left: Int = work
    while left > 0, !stop.isCancelled, var tally = tallies.popFirst() {
      left -= Self.listNext(for: &tally)
      if tally.pending.isEmpty {
        counts[tally.root] = tally.count
      } else if tally.visited.count < Self.folderLimit {
        tallies.append(tally)
      }
    }
    return counts
  }

  /// Returns the work done.
  private static func listNext(for tally: inout Tally) -> Int {
    var work: Int = openingCost
    guard let folder = tally.pending.popLast(), let status = folder.status,
      tally.visited.insert([UInt64(status.st_dev), UInt64(status.st_ino)]).inserted
    else { return work }
    var shown = NameList()
    OpenFolder(folder)?.forEachEntry { name, listedKind in
      work += 1
      guard name.first != UInt8(ascii: ".") else { return }
      let target: stat? = listedKind == .link ? folder.appending(name).status : nil
      if listedKind == .folder || target?.isFolder == true {
        if !JunkFolder.isNamed(name) { tally.pending.append(folder.appending(name)) }
      } else if listedKind == .file || target?.isRegularFile == true {
        let hint = FileNameHint(name: name)
        if hint.isShown { shown.append(name) }
        guard hint == .unknown, tally.missCount < missLimit else { return }
        work += openingCost
        if FolderScan.isPicture(folder.appending(name)) {
          tally.count += 1
        } else {
          tally.missCount += 1
        }
      }
    }
    tally.count += shown.count - ShotParts.find(among: shown).count
    return work
  }
}
