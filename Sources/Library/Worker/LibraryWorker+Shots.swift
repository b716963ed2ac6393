import Model
import Posix

/// Keeping each shot to one cell as its files come and go. A scan goes by names alone, and so can
/// only guess which videos are live photos' clips. Their files are read afterwards.
extension LibraryWorker {
  /// Seconds between reports, while a large library's folders are read.
  private static let pairingInterval: Double = 1

  var identifiers: ContentIdentifiers { ContentIdentifiers(index: indexFile) }

  /// In the background, for every folder that has a video.
  func findPairs() {
    guard collection.companions.videoCount > 0 else { return }
    let folders = Set(collection.companions.all.lazy.filter(LivePairs.mayBeClip).map(\.parent))
    inBackground { [indexFile] stop, report in
      let identifiers = ContentIdentifiers(index: indexFile, stop: stop)
      var (found, lastReport): (LivePairs, Double) = (LivePairs(), Uptime.now)
      for folder in folders where !stop.isCancelled {
        found.update(from: LivePairs(among: folder.files { _ in true }, read: identifiers.read))
        guard Uptime.now - lastReport > Self.pairingInterval else { continue }
        report(.pairs(exchange(&found, with: LivePairs())))
        lastReport = Uptime.now
      }
      report(.pairs(found))
    }
  }

  func apply(pairs found: LivePairs) {
    let changed: [FilePath] = collection.pairs.update(from: found)
    let misjudged: [FilePath] = found.videos.filter {
      collection.ids(of: [$0]).isEmpty == (found.stills(of: $0) == [])
    }
    if !misjudged.isEmpty, collection.files?.scan.isList == false {
      apply(FolderChanges(touched: Set(misjudged)))
    }
    if !changed.isEmpty { publish() }
  }

  /// Pairs changed files afresh, and adds the videos that this concerns. Returns whether any pair is
  /// another than before.
  func checkPairs(around doubtful: inout Set<FilePath>) -> Bool {
    guard collection.companions.videoCount > 0 || doubtful.contains(where: LivePairs.mayBeClip)
    else { return false }
    var files: [FilePath] = doubtful.filter { LivePairs.mayBeClip($0) || LivePairs.mayBeStill($0) }
    files += files.flatMap(collection.pairs.partners)
    let found: LivePairs = ShotFinder(for: files, identifiers: identifiers).pairs
    let changed: [FilePath] = collection.pairs.update(
      from: found, gone: files.filter { LivePairs.mayBeClip($0) && $0.status == nil })
    doubtful.formUnion(changed)
    return !changed.isEmpty
  }

  /// Adds the files that could be of one shot with the changed ones, and returns those of them all
  /// that get no cell.
  func findParts(of source: any FileSource, around doubtful: inout Set<FilePath>) -> Set<FilePath> {
    let changed: [FilePath] = doubtful.filter { FileNameHint($0).isShown }
    guard
      collection.companions.mediaCount > 0
        || changed.contains(where: { FileNameHint($0) != .picture || AppleName($0) != nil })
    else { return [] }
    let starts = Set(changed.flatMap(ShotFinder.sharedStarts))
    let shown: [FilePath] = collection.inventory.pictures(beginningWithAny: Array(starts))
      .compactMap { collection.location($0).path }.filter {
        !starts.isDisjoint(with: ShotFinder.sharedStarts(of: $0))
      }
    doubtful.formUnion(shown + changed.flatMap(collection.companions.relatives))

    func belongs(_ path: FilePath) -> Bool {
      path.status?.isRegularFile == true
        && (source.admits(path) || collection.inventory.hasDeparted(.file(path))
          || !collection.ids(of: [path]).isEmpty)
    }
    let family: [FilePath] = doubtful.filter(belongs)
    var names = NameList()
    for path in family { names.append(path.bytes) }
    let parts: Set<Int> = ShotParts.find(among: names) {
      collection.pairs.stills(of: family[$0])?.contains(where: belongs)
    }
    // A file that was opened by its name keeps its cell.
    return Set(parts.map { family[$0] }.filter { source.scan.isList || !source.names($0) })
  }
}
