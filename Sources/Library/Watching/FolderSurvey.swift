import Glibc
import Posix

/// Looks at every file of a collection, for the changes that no event told of.
struct FolderSurvey {
  /// A file's state in 16 bytes, since there may be a million. It is all zeros for no regular file.
  private struct Sighting: Equatable {
    var inode: UInt64 = 0
    /// Digests of the size and time modified, which a rename keeps, and of the whole status.
    var content: Int32 = 0
    var status: Int32 = 0

    var exists: Bool { self != Sighting() }

    init() {}

    init(_ status: stat?) {
      guard let status, status.isRegularFile else { return }
      inode = UInt64(status.st_ino)
      content = Int32(truncatingIfNeeded: FileStamp(status).hashValue)
      self.status = Int32(truncatingIfNeeded: Digest.of(status))
    }
  }

  private let scan: FileScan
  private var names: NameList
  /// For each name. Nil before the first survey, when only the time of the first scan is known.
  private var sightings: [Sighting]?
  /// Digests of the raw files' and sidecars' names, and of the sidecars' statuses.
  private var companionDigest: Int?
  private var sidecarDigest: Int?
  private var folders: FolderStamps
  /// Whether the latest survey came across a link to a folder.
  private(set) var hasLinkedFolders: Bool = false

  init(_ scan: FileScan) {
    self.scan = scan
    (names, folders) = (scan.names, scan.folders)
  }

  /// Calls `watch` for each folder before looking inside, so that no change falls in between.
  mutating func run(watch: (FilePath) -> Void, until stop: Cancellation) -> FolderChanges {
    var fresh: FileScan = scan
    if scan.isList {
      scan.parents.forEach(watch)
    } else {
      fresh =
        (try? FileScan(listing: scan.tops, isRecursive: scan.isRecursive, willList: watch))
        ?? FileScan(tops: scan.tops)
    }
    let hasSameOrder: Bool = fresh.names == names
    if hasSameOrder { fresh.names = names }
    let found: NameList = fresh.names
    var changes = FolderChanges()
    let current: [Sighting] = (0..<found.count).map {
      guard !stop.isCancelled else { return Sighting() }
      let path: FilePath = scan.base.appending(found[$0])
      let status: stat? = path.status
      if status?.isRegularFile != true { changes.touched.insert(path) }
      if sightings == nil, isNewerThanScan(status) { changes.noteWrite(to: path) }
      return Sighting(status)
    }
    if let sightings, !hasSameOrder || sightings != current {
      noteDifferences(from: sightings, to: current, named: found, in: &changes)
    }
    // The usual first survey finds nothing, and then costs the library's thread nothing.
    if sightings != nil || fresh.subfolders != scan.subfolders
      || (!hasSameOrder && Digest.of(found) != Digest.of(names))
    {
      changes.everything = (found, fresh.subfolders)
    }
    noteCompanions(fresh.findCompanions(), in: &changes)
    if scan.isRecursive, fresh.folders != folders { changes.folders = fresh.folders }
    (names, sightings, folders) = (found, current, fresh.folders)
    hasLinkedFolders = fresh.hasLinkedFolders
    return changes
  }

  private func isNewerThanScan(_ status: stat?) -> Bool {
    status.flatMap(FileVersion.init)?.changeTime ?? 0 >= scan.time
  }

  private mutating func noteCompanions(_ found: NameList, in changes: inout FolderChanges) {
    let known: Int = companionDigest ?? (scan.isList ? 0 : Digest.of(scan.findCompanions()))
    companionDigest = Digest.of(found)
    if companionDigest != known {
      changes.companions = CompanionIndex(found.paths(in: scan.base))
    }
    var digest = 0
    for index in 0..<found.count where FileNameHint(found[index]) == .sidecar {
      let path: FilePath = scan.base.appending(found[index])
      guard let status = path.status else { continue }
      digest &+= Digest.of(status)
      if sidecarDigest == nil, isNewerThanScan(status) { changes.noteWrite(to: path) }
    }
    changes.hasOtherSidecars = digest != sidecarDigest ?? digest
    sidecarDigest = digest
  }

  private func noteDifferences(
    from old: [Sighting], to new: [Sighting], named found: NameList, in changes: inout FolderChanges
  ) {
    var before: [Int: Int] = [:]
    for index in old.indices where old[index].exists { before[Digest.of(names[index])] = index }
    var arrivals: [UInt64: Int] = [:]
    for index in new.indices where new[index].exists {
      let was: Sighting? = before.removeValue(forKey: Digest.of(found[index])).map { old[$0] }
      if was != new[index] { changes.noteWrite(to: scan.base.appending(found[index])) }
      if was == nil { arrivals[new[index].inode] = index }
    }
    for left in before.values {
      guard let arrived = arrivals.removeValue(forKey: old[left].inode),
        new[arrived].content == old[left].content
      else { continue }
      let path: FilePath = scan.base.appending(found[arrived])
      changes.written.remove(path)
      changes.renames.append(
        FolderChanges.Rename(from: scan.base.appending(names[left]), to: path, isInferred: true))
    }
  }
}
