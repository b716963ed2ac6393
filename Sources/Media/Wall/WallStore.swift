import Imaging
import Model

/// Keeps the bands of the wall that the gallery wants, and has them drawn again as they go out of
/// date. An old drawing shows until the new one has faded in over it.
package final class WallStore {
  private struct Entry {
    var picture: BandPicture?
    /// The store's revision when the picture was begun, and when its cells last changed.
    var drawnAt: Int = -1
    var changedAt: Int = 0
    var fade: (start: Double, from: Bitmap?)?
    /// When it came into view.
    var seenSince: Double?

    func lacks(sharpness: Bool) -> Bool {
      drawnAt < changedAt || (sharpness && picture?.isSharp == false)
    }
  }

  private let worker: ListWorker<BandComposer>
  private var snapshot: Snapshot
  private var entries: [WallBand: Entry] = [:]
  private var wants: WallWants = WallWants()
  private var isListStale: Bool = false
  private var revision: Int = 0
  private var time: Double = 0

  /// `wake` is called from another thread when there is something to receive.
  package init(snapshot: Snapshot, wake: @escaping @Sendable () -> Void) {
    self.snapshot = snapshot
    worker = ListWorker(wake: wake)
  }

  deinit { shutDown() }

  package func shutDown() { worker.shutDown() }

  package var isFading: Bool { entries.values.contains { $0.fade != nil } }

  /// True while a band in the window is missing, rough or out of date.
  package var isAwaited: Bool {
    snapshot.miniatures != nil
      && wants.visible.contains { entries[$0]?.lacks(sharpness: true) == true }
  }

  package func look(of band: WallBand) -> PictureEntry.Look? {
    guard let entry = entries[band], let picture = entry.picture else { return nil }
    let progress: Double = entry.fade.map { (time - $0.start) / PictureEntry.fadeDuration } ?? 1
    return PictureEntry.Look(
      bitmap: picture.bitmap, progress: min(1, progress), fadingFrom: entry.fade?.from)
  }

  /// Whether a cell in the window shows a miniature.
  package func showsMiniature(at index: Int) -> Bool {
    wants.visible.contains { band in
      let (filled, place) = (entries[band]?.picture?.filled ?? [], index - band.indices.lowerBound)
      return filled.indices.contains(place) && filled[place]
    }
  }

  /// Returns whether the wall looks different.
  package func advance(to newTime: Double) -> Bool {
    time = newTime
    guard isFading else { return false }
    for (band, entry) in entries
    where time - (entry.fade?.start ?? time) >= PictureEntry.fadeDuration {
      entries[band]?.fade = nil
    }
    return true
  }

  package func finishFades() { for band in entries.keys { entries[band]?.fade = nil } }

  package func follow(_ new: Snapshot) {
    let old: Snapshot = exchange(&snapshot, with: new)
    outdate { ids(of: $0, in: old) != ids(of: $0, in: new) }
  }

  /// For the same pictures, of which some may have been turned.
  package func followAttributes(of same: Snapshot) { snapshot = same }

  /// For assets whose miniatures have changed.
  package func reload(_ changed: [AssetID]) {
    guard !entries.isEmpty else { return }
    let places: [Int] = changed.compactMap(snapshot.index)
    outdate { places.contains(where: $0.indices.contains) }
  }

  package func want(_ newWants: WallWants) {
    guard isListStale || newWants != wants else { return }
    (wants, isListStale) = (newWants, false)
    var kept: [WallBand: Entry] = [:]
    for band in wants.held { kept[band] = entries[band] }
    for band in wants.near + wants.visible {
      var entry: Entry = entries[band] ?? Entry(changedAt: revision)
      entry.seenSince = wants.visible.contains(band) ? entry.seenSince ?? time : nil
      kept[band] = entry
    }
    entries = kept
    guard let source = snapshot.miniatures else { return worker.want([]) }
    func jobs(for bands: [WallBand], isSharp: Bool) -> [BandComposer] {
      bands.filter { entries[$0]?.lacks(sharpness: isSharp) == true }.map {
        BandComposer(
          band: $0, ids: ids(of: $0, in: snapshot), source: source, attributes: snapshot.attributes,
          isSharp: isSharp,
          revision: revision)
      }
    }
    // Something to show everywhere comes before detail. A band in view is only redrawn sharply.
    let blank: [WallBand] = (wants.visible + wants.near).filter { entries[$0]?.picture == nil }
    let stale: [WallBand] = wants.near.filter { entries[$0]?.picture != nil }
    worker.want(
      jobs(for: blank, isSharp: false) + jobs(for: wants.visible, isSharp: true)
        + jobs(for: stale, isSharp: false))
  }

  /// Takes the bands that have been drawn. Returns whether any is in the window.
  package func receive() -> Bool {
    var isSeen = false
    for (job, picture) in worker.takeResults() {
      isListStale = true
      guard var entry = entries[job.band] else { continue }
      // A change that the eye had no time to miss needs no fade.
      let isNoticed: Bool = entry.seenSince.map { time - $0 > PictureEntry.fadeDuration } ?? false
      entry.fade = isNoticed ? (time, entry.picture?.bitmap) : nil
      (entry.picture, entry.drawnAt) = (picture, job.revision)
      entries[job.band] = entry
      isSeen = isSeen || entry.seenSince != nil
    }
    return isSeen
  }

  private func ids(of band: WallBand, in snapshot: Snapshot) -> ArraySlice<AssetID> {
    snapshot.ids[band.indices.clamped(to: snapshot.indices)]
  }

  private func outdate(where hasChanged: (WallBand) -> Bool) {
    revision += 1
    for band in entries.keys where hasChanged(band) { entries[band]?.changedAt = revision }
    isListStale = true
  }
}
