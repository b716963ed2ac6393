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
  package private(set) var album: Album

  private let pool: DecodePool
  private var entries: [Int: PictureEntry] = [:]
  private var wants: [Want] = []
  /// Counts the lists of wants.
  private var round: Int = 0
  private var isListStale: Bool = true
  /// The pictures that asked for each request. A file may be in a collection twice.
  private var askers: [DecodeRequest: [Int]] = [:]
  /// A result whose bitmaps are partly uploaded.
  private var arriving: (decoded: Decoded, askers: [Int])?
  private var fading: Set<Int> = []
  private var playing: Int?

  package init(album: Album, pool: DecodePool) {
    self.album = album
    self.pool = pool
  }

  package subscript(index: Int) -> PictureEntry? { entries[index] }

  /// True while the next frame has more to show or to upload.
  package var isBusy: Bool { !fading.isEmpty || arriving != nil }

  package var isFading: Bool { !fading.isEmpty }

  /// Seconds until an animation's next frame.
  package var deadline: Double? {
    playing.flatMap { entries[$0]?.playback?.deadline }.map { max(0, $0 - time) }
  }

  /// Returns whether any picture looks different.
  package func advance(to newTime: Double) -> Bool {
    time = newTime
    let wasFading: Bool = !fading.isEmpty
    fading = fading.filter { entries[$0]?.advanceFade(to: time) == true }
    guard let playing, let deadline, deadline <= Playback.allowance else {
      return wasFading
    }
    isListStale = true
    entries[playing]?.playback?.advance(to: time)
    return true
  }

  package func finishFades() {
    for index in fading { entries[index]?.finishFade() }
    fading = []
  }

  /// Starts on what the first frame needs, while the window opens: stand-ins where files have them,
  /// and the open picture. More would take the processor from the window.
  package func anticipate(_ wants: [Want], isOpen: Bool) {
    let urgent: [Want] = isOpen ? Array(wants.prefix(1)) : wants.filter(\.isVisible)
    var requests: [DecodeRequest] = []
    for want in urgent {
      guard let entry = entry(for: want) else { continue }
      let both: [DecodeRequest] = [entry.previewRequest, entry.request(for: want.detail)].compactMap
      { $0 }
      for request in both.prefix(isOpen ? 2 : 1) {
        askers[request, default: []].append(want.index)
        requests.append(request)
      }
    }
    awaited = Set(requests)
    pool.want(requests)
  }

  /// `resting` is the picture that is open and has landed, which plays if it is animated.
  /// Returns the pictures that were let go of, in whole or in part.
  package func want(_ newWants: [Want], resting: Int?, open: Int?) -> [Int] {
    updatePlayback(resting: resting, open: open)
    guard isListStale || newWants != wants else { return [] }
    (wants, isListStale, askers, awaited) = (newWants, false, [:], [])
    round += 1
    var previews: [DecodeRequest] = []
    var requests: [DecodeRequest] = []
    var seen: Set<Int> = []
    func add(_ request: DecodeRequest?, for want: Want, to list: inout [DecodeRequest]) {
      guard let request, request != arriving?.decoded.request else { return }
      if askers[request] == nil { list.append(request) }
      if askers[request]?.contains(want.index) != true {
        askers[request, default: []].append(want.index)
      }
      if want.isVisible { awaited.insert(request) }
    }
    for want in wants {
      guard let entry = entry(for: want) else { continue }
      if want.isVisible { seen.insert(want.index) }
      add(entry.previewRequest, for: want, to: &previews)
      add(entry.request(for: want.detail), for: want, to: &requests)
      if case .full(let room) = want.detail, let number = entry.playback?.wantedNumber {
        var frame: Want = want
        frame.isVisible = entry.playback?.isLate == true
        let rendition: Rendition = .frame(number, PixelSize(rounding: room))
        add(
          DecodeRequest(source: entry.item.image, rendition: rendition), for: frame, to: &requests)
      }
    }
    pool.want(previews + requests)
    return tidy(seen: seen, open: open)
  }

  /// Takes what has been decoded, uploading at most `budget` bytes. Returns the pictures that changed.
  package func receive(through painter: any BitmapUploader, budget: Int) -> [Int] {
    var budget: Int = budget
    var changed: [Int] = []
    while let next = arriving ?? takeResult(for: painter) {
      arriving = next
      let levels: [Bitmap] = (try? next.decoded.result.get())?.levels ?? []
      guard levels.allSatisfy({ painter.upload($0, budget: &budget) }) else { break }
      (arriving, isListStale) = (nil, true)
      for index in next.askers {
        guard let entry = entries[index] else { continue }
        entry.store(next.decoded, at: time, round: round)
        if entry.advanceFade(to: time) { fading.insert(index) }
        changed.append(index)
      }
    }
    return changed
  }

  /// Forgets the pictures that failed, so that they are tried again, and returns them.
  package func forgetFailures() -> [Int] {
    let failed: [Int] = entries.filter { $1.thumbnailStatus == .failed || $1.fullStatus == .failed }
      .map(\.key)
    for index in failed { entries[index] = nil }
    isListStale = true
    return failed
  }

  /// Moves each picture's pixels to its index in a new listing. Those that have left it are kept
  /// for their fading out. Returns the pictures whose files have changed, which start afresh.
  package func follow(_ album: Album, _ renumbering: Renumbering, changed: Set<Int>) -> [Int] {
    self.album = album
    var moved: [Int: PictureEntry] = entries.filter { $0.key < 0 }
    var reloaded: [Int] = []
    for (old, entry) in entries where old >= 0 {
      entry.finishFade()
      guard let index = renumbering[old] else {
        moved[Renumbering.departed(old)] = entry
        continue
      }
      entry.item = album[index]
      if changed.contains(index) { reloaded.append(index) } else { moved[index] = entry }
    }
    (entries, wants, fading, isListStale) = (moved, [], [], true)
    askers = askers.mapValues { $0.compactMap { renumbering[$0] }.filter { !changed.contains($0) } }
    (arriving, playing) = (nil, playing.flatMap { renumbering[$0] })
    return reloaded
  }

  private func takeResult(for painter: any BitmapUploader) -> (decoded: Decoded, askers: [Int])? {
    guard var decoded = pool.take() else { return nil }
    decoded.result = decoded.result.map { (picture: Picture) -> Picture in
      var usable: Picture = picture
      usable.levels.removeAll { max($0.size.width, $0.size.height) > painter.largestTextureSide }
      return usable
    }
    guard let indices = askers[decoded.request] else { return takeResult(for: painter) }
    return (decoded, indices)
  }

  private func entry(for want: Want) -> PictureEntry? {
    if entries[want.index] == nil && want.detail != .held {
      entries[want.index] = PictureEntry(item: album[want.index])
    }
    guard let entry = entries[want.index] else { return nil }
    entry.lastWanted = round
    switch want.detail {
    case .thumbnail: break
    case .full, .held: entry.lastWantedInFull = round
    case .tile(let tile): entry.tiles?.markWanted(tile, round: round)
    }
    return entry
  }

  private func updatePlayback(resting: Int?, open: Int?) {
    // It stops on the frame it has reached, which then flies home.
    if playing != open || playing.flatMap({ entries[$0]?.playback }) == nil { playing = nil }
    guard playing == nil, let resting, let entry = entries[resting],
      entry.facts.isAnimated, entry.fullStatus == .ready, let info = entry.info
    else { return }
    entry.playback = Playback(info: info, start: time)
    (playing, isListStale) = (resting, true)
  }

  private func tidy(seen: Set<Int>, open: Int?) -> [Int] {
    var dropped: [Int] = []
    var spare: [(index: Int, entry: PictureEntry)] = []
    var bytes = 0
    for (index, entry) in entries {
      entry.seenSince = seen.contains(index) ? entry.seenSince ?? time : nil
      if entry.lastWantedInFull != round && entry.facts.isReady {
        entry.dropFullPicture()
        dropped.append(index)
      }
      if index == open {
        entry.tiles?.trim(round: round)
      } else if entry.lastWantedInFull != round || open != nil {
        entry.tiles = nil
      }
      guard entry.lastWanted != round else { continue }
      spare.append((index, entry))
      bytes += entry.thumbnailBytes + Self.entryBytes
    }
    guard bytes > Self.spareBytes else { return dropped }
    for old in spare.sorted(by: {
      $0.entry.lastWanted < $1.entry.lastWanted
    })
    where bytes > Self.spareBytes * 3 / 4 {
      bytes -= old.entry.thumbnailBytes + Self.entryBytes
      entries[old.index] = nil
      dropped.append(old.index)
    }
    return dropped
  }
}
