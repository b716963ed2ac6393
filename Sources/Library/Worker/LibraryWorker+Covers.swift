import Glibc
import Model
import Posix

/// What the subfolders' tiles show: a cover, and a count of pictures.
extension LibraryWorker {
  /// The counting that the library is busy for, and that comes between two reports, in names listed.
  private static let countingWork: Int = 30_000
  /// Seconds that the rest of the counting leaves to the first screen.
  private static let countingDelay: Double = 0.5
  private static let countingNiceness: Int32 = 10
  /// Seconds before each look at a new folder. The last is repeated for as long as counts change.
  private static let retryPauses: [Double] = [0.5, 1.5, 8]

  func findCovers(for folders: [FilePath]) {
    guard !folders.isEmpty else { return }
    for (folder, id) in collection.inventory.folderIDs
    where collection.attributes.pictureCounts[id] == nil {
      collection.attributes.pictureCounts[id] = history.counts[folder]
    }
    inBackground { [mailbox] stop, report in
      CoverFinder.find(for: folders, until: stop) { report(Self.finding(of: $0)) }
      var counter = PictureCounter(folders)
      report(.counts(counter.advance(by: Self.countingWork, until: stop)))
      guard !counter.isDone else { return }
      // Nobody should wait for a huge tree.
      BackgroundThread.start { [counter] in
        stop.sleep(seconds: Self.countingDelay)
        nice(Self.countingNiceness)
        Self.finish(counter, until: stop, reportingTo: mailbox)
      }
    }
  }

  /// A new folder is usually still being filled, so it is looked at again. The library isn't busy
  /// for the later looks.
  func findCovers(forNew folders: [FilePath]) {
    guard !folders.isEmpty else { return }
    findCovers(for: folders)
    BackgroundThread.start { [mailbox, stop = background.cancellation] in
      nice(Self.countingNiceness)
      var (pauses, counts): ([Double], [FilePath: Int]) = (Self.retryPauses, [:])
      while !pauses.isEmpty, !stop.isCancelled {
        let pause: Double = pauses.removeFirst()
        stop.sleep(seconds: pause)
        CoverFinder.find(for: folders, until: stop) {
          mailbox.send(.finding(Self.finding(of: $0), stop))
        }
        let before: [FilePath: Int] = counts
        counts = Self.finish(PictureCounter(folders), until: stop, reportingTo: mailbox)
        if pauses.isEmpty, counts != before { pauses = [pause] }
      }
    }
  }

  /// Blocks, and returns all that it reported.
  @discardableResult private static func finish(
    _ begun: PictureCounter, until stop: Cancellation, reportingTo mailbox: LibraryMailbox
  ) -> [FilePath: Int] {
    var (counter, all): (PictureCounter, [FilePath: Int]) = (begun, [:])
    while !counter.isDone, !stop.isCancelled {
      let counts: [FilePath: Int] = counter.advance(by: countingWork, until: stop)
      if !counts.isEmpty { mailbox.send(.finding(.counts(counts), stop)) }
      all.merge(counts) { $1 }
    }
    return all
  }

  func apply(counts: [FilePath: Int]) {
    let ids: [Location: AssetID] = collection.inventory.folderIDs
    let before: [AssetID: Int] = collection.attributes.pictureCounts
    for (folder, count) in counts {
      guard let id = ids[.file(folder)] else { continue }
      history.counts[.file(folder)] = count
      collection.attributes.pictureCounts[id] = count
    }
    if collection.attributes.pictureCounts != before { publishAttributes() }
  }

  /// For the tiles that have none yet.
  func findRemoteCovers() {
    let bare: [Location] = collection.inventory.folders.map { collection.inventory.assets[$0] }
      .filter { $0.thumbnail == nil }.map(\.primary)
    guard let source = collection.source as? DAVSource, !bare.isEmpty else { return }
    inBackground { stop, report in report(.covers(source.covers(of: bare, until: stop))) }
  }

  private static func finding(of covers: [FilePath: FilePath?]) -> LibraryMessage.Finding {
    .covers(Dictionary(uniqueKeysWithValues: covers.map { (.file($0), $1.map(Location.file)) }))
  }

  func apply(covers: [Location: Location?]) {
    let ids: [Location: AssetID] = collection.inventory.folderIDs
    var changed: Set<AssetID> = []
    for (folder, cover) in covers {
      guard let id = ids[folder] else { continue }
      history.covers[folder] = cover
      guard collection.inventory.assets[id].thumbnail != cover else { continue }
      collection.inventory.setFolder(id, at: folder, cover: cover)
      changed.insert(id)
    }
    if !changed.isEmpty { publish(reloaded: changed) }
  }
}
