import Imaging
import Model

/// Between the gallery and the decoders: it asks for what is wanted and missing, keeps what
/// arrives, and lets go of what is no longer needed.
package final class PictureStore {
  /// Bytes of thumbnails that are kept beyond those wanted, for scrolling back.
  private static let spareBytes: Int = 16 << 20
  /// What an entry is charged besides its pixels, so that those with none are dropped too.
  private static let entryBytes: Int = 4096

  /// The simulation's time, which fades and animations follow.
  package private(set) var time: Double = 0
  /// The requests that something in the window is waiting for.
  package private(set) var awaited: Set<DecodeRequest> = []
  private var snapshot: Snapshot

  private let pool: DecodePool
  private let miniatures: ListWorker<MiniatureJob>
  private var entries: [AssetID: PictureEntry] = [:]
  private var wants: [Want] = []
  /// Counts the lists of wants.
  private var round: Int = 0
  private var isListStale: Bool = true
  /// Nil once it has loaded.
  private var firstScreen: FirstScreen?
  /// The pictures that asked for each request. A file may be in a collection twice.
  private var askers: [DecodeRequest: [AssetID]] = [:]
  /// A result whose bitmaps are partly uploaded.
  private var arriving: (decoded: Decoded, askers: [AssetID])?
  private var fading: Set<AssetID> = []
  /// When the pictures that their server has put off are tried again.
  private var retryTimes: [AssetID: Double] = [:]
  private var playing: AssetID?
  /// The picture that is shown as it was before its edit.
  private var unedited: AssetID?

  /// `wake` is called from another thread when a miniature has arrived.
  package init(snapshot: Snapshot, pool: DecodePool, wake: @escaping @Sendable () -> Void = {}) {
    self.snapshot = snapshot
    self.pool = pool
    miniatures = ListWorker(wake: wake)
  }

  deinit { shutDown() }

  package func shutDown() { miniatures.shutDown() }

  package subscript(id: AssetID) -> PictureEntry? { entries[id] }

  /// True while the next frame has more to show or to upload.
  package var isBusy: Bool { !fading.isEmpty || arriving != nil }

  /// True while the first screen still waits for thumbnails that the cache is likely to have.
  package var awaitsCachedScreen: Bool { firstScreen == .fromCache }

  package var isFading: Bool { !fading.isEmpty }

  /// Seconds until an animation's next frame.
  package var deadline: Double? {
    playing.flatMap { entries[$0]?.playback?.deadline }.map { max(0, $0 - time) }
  }

  /// Seconds until `forgetDueFailures` has something to do.
  package var retryDeadline: Double? { retryTimes.values.min().map { max(0, $0 - time) } }

  /// Returns whether any picture looks different.
  package func advance(to newTime: Double) -> Bool {
    let seconds: Double = newTime - exchange(&time, with: newTime)
    let wasFading: Bool = !fading.isEmpty
    fading = fading.filter { entries[$0]?.advanceFade(to: time, by: seconds) == true }
    guard let playing, let deadline, deadline <= Playback.allowance else {
      return wasFading
    }
    isListStale = true
    entries[playing]?.playback?.advance(to: time)
    return true
  }

  package func finishFades() {
    for id in fading { entries[id]?.finishFade() }
    fading = []
  }

  /// Starts on what the first frame needs, while the window opens: the open picture, and cached
  /// thumbnails or else stand-ins. More would take the processor from the window.
  package func anticipate(_ wants: [Want], isOpen: Bool) {
    let urgent: [Want] = isOpen ? Array(wants.prefix(1)) : wants.filter(\.isVisible)
    // One file speaks for all, since the window waits for the answer.
    let probed: Location? = isOpen ? nil : urgent.last.flatMap { snapshot.asset($0.id)?.primary }
    let isCached: Bool = probed.map(pool.hasCachedThumbnail) ?? false
    var requests: [DecodeRequest] = []
    for want in urgent {
      guard let entry = entry(for: want) else { continue }
      let both: [DecodeRequest] =
        [isCached ? nil : entry.previewRequest, entry.request(for: want.detail)].compactMap { $0 }
      for request in both.prefix(isOpen ? 2 : 1) {
        askers[request, default: []].append(want.id)
        requests.append(request)
      }
    }
    (awaited, firstScreen) = (Set(requests), isCached ? .fromCache : .fromFiles)
    pool.want(requests, favouring: isOpen ? awaited : [])
  }

  /// `resting` is the picture that is open and has landed, which plays if it is animated.
  /// Returns the pictures that were let go of, in whole or in part.
  package func want(_ newWants: [Want], resting: AssetID?, open: AssetID?) -> [AssetID] {
    updatePlayback(resting: resting, open: open)
    guard isListStale || newWants != wants else { return [] }
    (wants, isListStale, askers, awaited) = (newWants, false, [:], [])
    round += 1
    var previews: [DecodeRequest] = []
    var requests: [DecodeRequest] = []
    var seen: Set<AssetID> = []
    var blank: [MiniatureJob] = []
    func add(_ request: DecodeRequest?, for want: Want, to list: inout [DecodeRequest]) {
      guard let request, request != arriving?.decoded.request else { return }
      if askers[request] == nil { list.append(request) }
      if askers[request]?.contains(want.id) != true {
        askers[request, default: []].append(want.id)
      }
      if want.isVisible { awaited.insert(request) }
    }
    for want in wants {
      guard let entry = entry(for: want) else { continue }
      if want.isVisible { seen.insert(want.id) }
      if !entry.hasPixels, !entry.hasTriedMiniature, snapshot.attributes[want.id].shape != nil,
        let source = snapshot.miniatures
      {
        blank.append(MiniatureJob(id: want.id, source: source))
      }
      add(entry.previewRequest, for: want, to: &previews)
      add(entry.request(for: want.detail), for: want, to: &requests)
      if case .full(let room) = want.detail, let number = entry.playback?.wantedNumber {
        var frame: Want = want
        frame.isVisible = entry.playback?.isLate == true
        let rendition: Rendition = .frame(number, PixelSize(rounding: room))
        add(
          DecodeRequest(source: entry.asset.primary, rendition: rendition), for: frame,
          to: &requests)
      }
    }
    miniatures.want(blank)
    let urgent: [DecodeRequest] =
      firstScreen?.urgent(
        previews: previews.filter(awaited.contains), others: requests.filter(awaited.contains),
        isOpen: open != nil) ?? []
    if urgent.isEmpty { firstScreen = nil }
    pool.want(previews + requests, favouring: Set(urgent))
    return tidy(seen: seen, open: open)
  }

  /// Takes what has been decoded, uploading at most `budget` bytes. Returns the pictures that changed.
  package func receive(through painter: any BitmapUploader, budget: Int) -> [AssetID] {
    var budget: Int = budget
    var changed: [AssetID] = []
    for (job, bitmap) in miniatures.takeResults() {
      guard let entry = entries[job.id], !entry.hasPixels else { continue }
      (entry.miniature, entry.hasTriedMiniature) = (bitmap, true)
      if bitmap != nil { changed.append(job.id) }
    }
    while let next = arriving ?? takeResult(for: painter) {
      arriving = next
      let levels: [Bitmap] = (try? next.decoded.result.get())?.levels ?? []
      guard levels.allSatisfy({ painter.upload($0, budget: &budget) }) else { break }
      (arriving, isListStale) = (nil, true)
      for id in next.askers {
        guard let entry = entries[id] else { continue }
        entry.store(next.decoded, at: time, round: round)
        if case .failure(let error) = next.decoded.result {
          retryTimes[id] = error.retryDelay.map { time + $0 }
        }
        if entry.advanceFade(to: time) { fading.insert(id) }
        changed.append(id)
      }
    }
    return changed
  }

  /// Forgets the pictures that failed, so that they are tried again, and returns them.
  package func forgetFailures() -> [AssetID] { forgetFailures(among: Array(entries.keys)) }

  /// The same for those that were only put off, and whose time has come.
  package func forgetDueFailures() -> [AssetID] {
    retryTimes.isEmpty
      ? [] : forgetFailures(among: retryTimes.filter { $0.value <= time + 1e-6 }.map(\.key))
  }

  private func forgetFailures(among ids: [AssetID]) -> [AssetID] {
    let failed: [AssetID] = ids.filter {
      entries[$0]?.thumbnailStatus == .failed || entries[$0]?.fullStatus == .failed
    }
    for id in ids { retryTimes[id] = nil }
    for id in failed { entries[id] = nil }
    if !failed.isEmpty { isListStale = true }
    return failed
  }

  /// For the same pictures, of which more have been indexed.
  package func followAttributes(of same: Snapshot) { snapshot = same }

  /// Pictures that have left the snapshot keep their pixels, for their fading out. Those whose files
  /// have changed show what they had until the new pixels arrive.
  package func follow(_ new: Snapshot) {
    (snapshot, isListStale) = (new, true)
    for (id, entry) in entries { entry.asset = asset(id) ?? entry.asset }
    if case .rearranged(let reloaded) = new.change, !reloaded.isEmpty { reload(reloaded) }
  }

  /// The pictures that anything is held for.
  package var ids: some Sequence<AssetID> { entries.keys }

  /// Shows one picture as it was before its edit, and the last such as it is again.
  package func showOriginal(of id: AssetID?) {
    guard id != unedited else { return }
    let changed = Set([exchange(&unedited, with: id), id].compactMap { $0 })
    for id in changed { if let shown = asset(id) { entries[id]?.asset = shown } }
    isListStale = true
    reload(changed)
  }

  func show(_ frame: Bitmap, ofClip id: AssetID) {
    guard let entry = entries[id] else { return }
    var layer: ClipLayer = entry.clip ?? ClipLayer(frame, fadesIn: entry.facts.traits.kind == .live)
    (layer.bitmap, layer.isLeaving) = (frame, false)
    entry.clip = layer
    if layer.isFading { fading.insert(id) }
  }

  func hideClip(of id: AssetID) {
    entries[id]?.clip?.isLeaving = true
    fading.insert(id)
  }

  private func asset(_ id: AssetID) -> Asset? {
    snapshot.asset(id).map { id == unedited ? $0.unedited ?? $0 : $0 }
  }

  private func reload(_ reloaded: Set<AssetID>) {
    var sources: Set<Location> = []
    for (id, entry) in entries where reloaded.contains(id) {
      sources.formUnion([entry.asset.primary, entry.asset.thumbnail].compactMap { $0 })
      if !entry.outdate() { entries[id] = nil }
    }
    pool.forget(sources)
    askers = askers.mapValues { $0.filter { !reloaded.contains($0) } }
    arriving?.askers.removeAll(where: reloaded.contains)
  }

  private func takeResult(for painter: any BitmapUploader) -> (decoded: Decoded, askers: [AssetID])?
  {
    guard var decoded = pool.take() else { return nil }
    decoded.result = decoded.result.map { (picture: Picture) -> Picture in
      var usable: Picture = picture
      usable.levels.removeAll { max($0.size.width, $0.size.height) > painter.largestTextureSide }
      return usable
    }
    guard let ids = askers[decoded.request] else { return takeResult(for: painter) }
    return (decoded, ids)
  }

  private func entry(for want: Want) -> PictureEntry? {
    if entries[want.id] == nil, want.detail != .held, let asset = asset(want.id) {
      entries[want.id] = PictureEntry(asset: asset)
    }
    guard let entry = entries[want.id] else { return nil }
    entry.lastWanted = round
    switch want.detail {
    case .thumbnail: break
    case .full, .held: entry.lastWantedInFull = round
    case .tile(let tile): entry.tiles?.markWanted(tile, round: round)
    }
    return entry
  }

  private func updatePlayback(resting: AssetID?, open: AssetID?) {
    // It stops on the frame it has reached, which then flies home.
    if playing != open || playing.flatMap({ entries[$0]?.playback }) == nil { playing = nil }
    guard playing == nil, let resting, let entry = entries[resting],
      entry.facts.isAnimated, entry.fullStatus == .ready, let info = entry.info
    else { return }
    entry.playback = Playback(info: info, start: time)
    (playing, isListStale) = (resting, true)
  }

  private func tidy(seen: Set<AssetID>, open: AssetID?) -> [AssetID] {
    var dropped: [AssetID] = []
    var spare: [(id: AssetID, entry: PictureEntry)] = []
    var bytes = 0
    for (id, entry) in entries {
      entry.seenSince = seen.contains(id) ? entry.seenSince ?? time : nil
      if entry.lastWantedInFull != round && entry.facts.isReady {
        entry.dropFullPicture()
        dropped.append(id)
      }
      if id == open || (open == nil && entry.lastWantedInFull == round) {
        entry.tiles?.trim(round: round)
      } else {
        entry.tiles = nil
      }
      guard entry.lastWanted != round else { continue }
      spare.append((id, entry))
      bytes += entry.thumbnailBytes + Self.entryBytes
    }
    guard bytes > Self.spareBytes else { return dropped }
    for old in spare.sorted(by: {
      $0.entry.lastWanted < $1.entry.lastWanted
    })
    where bytes > Self.spareBytes * 3 / 4 {
      bytes -= old.entry.thumbnailBytes + Self.entryBytes
      entries[old.id] = nil
      dropped.append(old.id)
    }
    return dropped
  }
}
