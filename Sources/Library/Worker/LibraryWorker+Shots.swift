import Model
import Posix

/// Keeping each shot to one cell as its files come and go. A scan goes by names alone, and so can
/// only guess which files are clips and originals. Their files are read afterwards.
extension LibraryWorker {
  /// Seconds between reports, while a large library's folders are read.
  private static let reportInterval: Double = 1

  var clues: ClueReader { ClueReader(index: indexFile) }

  /// In the background, for every folder that may have either.
  func findLinks() {
    let folders = Set(
      collection.companions.all.lazy.filter { ShotLinks.mayBeClip($0) || AppleName($0) != nil }.map(
        \.parent))
    guard !folders.isEmpty else { return }
    inBackground { [indexFile] stop, report in
      let clues = ClueReader(index: indexFile, stop: stop)
      var (found, lastReport): (ShotLinks, Double) = (ShotLinks(), Uptime.now)
      for folder in folders where !stop.isCancelled {
        found.update(from: ShotLinks(among: folder.files { _ in true }, read: clues.read))
        guard Uptime.now - lastReport > Self.reportInterval else { continue }
        report(.links(exchange(&found, with: ShotLinks())))
        lastReport = Uptime.now
      }
      report(.links(found))
    }
  }

  func apply(links found: ShotLinks) {
    let changed: [FilePath] = collection.links.update(from: found)
    let misjudged: [FilePath] =
      found.videos.filter {
        collection.ids(of: [$0]).isEmpty == (found.stills(of: $0) == [])
      } + found.strangers
    if !misjudged.isEmpty, collection.files?.scan.isList == false {
      apply(FolderChanges(touched: Set(misjudged)))
    }
    guard !changed.isEmpty else { return }
    loadMarks(of: collection.ids(of: changed.flatMap(collection.links.partners)))
    publish()
  }

  /// Links changed files afresh, and adds the others that this concerns. Returns whether any link is
  /// another than before.
  func checkLinks(around doubtful: inout Set<FilePath>) -> Bool {
    let hasVideos: Bool = collection.companions.videoCount > 0
    var files: [FilePath] = doubtful.filter {
      ShotLinks.mayBeClip($0) || (hasVideos && ShotLinks.mayBeStill($0)) || AppleName($0) != nil
    }
    files += files.flatMap(collection.links.partners)
    let found: ShotLinks = ShotFinder(for: files, clues: clues).links
    let changed: [FilePath] = collection.links.update(
      from: found, gone: files.filter { ShotLinks.mayBeClip($0) && $0.status == nil })
    doubtful.formUnion(changed)
    return !changed.isEmpty
  }

  /// Marks the files that are left of marked shots whose own have gone, so that they stay keepers.
  func passOnMarks(of vanished: [AssetID], to appeared: [FilePath]) {
    let marked: [Location] = vanished.filter { collection.attributes[$0].isMarked }.flatMap(
      collection.markableParts)
    let heirs: Set<Location> = Set(marked).intersection(appeared.map(Location.file))
    if !heirs.isEmpty { marks.set(Dictionary(uniqueKeysWithValues: heirs.map { ($0, true) })) }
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
    let parts: Set<Int> = ShotParts.find(among: NameList(family.map(\.bytes))) {
      collection.links.stills(of: family[$0])?.contains(where: belongs)
    } isStranger: {
      collection.links.isStranger(family[$0])
    }
    // A file that was opened by its name keeps its cell.
    return Set(parts.map { family[$0] }.filter { source.scan.isList || !source.names($0) })
  }
}
