import Glibc
import Posix

/// Looks at every file of a collection, for the changes that no event told of.
struct FolderSurvey {
  private let scan: FileScan

  private var names: NameList
  /// For each name. Nil before the first survey, when only the time of the first scan is known.
  private var versions: [FileVersion?]?
  private var companionNames: NameList?

  init(_ scan: FileScan) {
    self.scan = scan

    names = scan.names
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
    let (found, subfolders) = (fresh.names, fresh.subfolders)
    let current: [FileVersion?] = (0..<found.count).map {
      stop.isCancelled ? nil : path(found[$0]).status.flatMap(FileVersion.init)
    }
    let hasSameNames: Bool = found == names
    var changes: FolderChanges = differences(found, current, hasSameNames: hasSameNames)
    // The usual first survey finds nothing, and then costs the library's thread nothing.
    if versions != nil || !hasSameNames || subfolders != scan.subfolders
      || current.contains(nil)
    {
      changes.everything =
        subfolders + current.indices.filter { current[$0] != nil }.map { path(found[$0]) }
    }
    let companions: NameList = fresh.findCompanions()
    if companions != companionNames ?? (scan.isList ? NameList() : scan.findCompanions()) {
      changes.companions = CompanionIndex(companions.paths(in: scan.base))
    }
    (names, versions, companionNames) = (found, current, companions)
    return changes
  }

  private func path(_ name: ArraySlice<UInt8>) -> FilePath {
    scan.base.appending(name)
  }

  private func differences(_ found: NameList, _ current: [FileVersion?], hasSameNames: Bool)
    -> FolderChanges
  {
    var changes = FolderChanges()
    guard let versions else {
      for index in current.indices where current[index]?.changeTime ?? 0 >= scan.time {
        changes.noteWrite(to: path(found[index]))
      }
      return changes
    }
    if hasSameNames, versions == current { return changes }
    var before: [FilePath: FileVersion] = [:]
    for index in versions.indices { before[path(names[index])] = versions[index] }
    var arrivals: [UInt64: (path: FilePath, stamp: FileStamp)] = [:]
    for index in current.indices {
      guard let version = current[index] else { continue }
      let path: FilePath = path(found[index])
      let old: FileVersion? = before.removeValue(forKey: path)
      if old != version { changes.noteWrite(to: path) }
      if old == nil { arrivals[version.inode] = (path, version.stamp) }
    }
    for (old, version) in before {
      guard
        let new = arrivals.removeValue(forKey: version.inode),
        new.stamp == version.stamp
      else { continue }
      changes.written.remove(new.path)
      changes.renames.append(FolderChanges.Rename(from: old, to: new.path, isInferred: true))
    }
    return changes
  }
}
