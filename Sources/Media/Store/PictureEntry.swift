import Imaging
import Layout
import Model

/// All the pixels that are held for one picture.
package final class PictureEntry {
  /// Seconds that a thumbnail takes to fade in: over a placeholder, and over a softer copy of itself,
  /// which is a far smaller change.
  static let fadeDuration: Double = 0.16
  static let sharpeningDuration: Double = 0.05
  /// Seconds for which the eye must have seen a cell before a change in it needs a fade.
  private static let noticeTime: Double = 0.15
  /// Shorter sides in which thumbnails come, so that a small resize needs no new ones.
  private static let thumbnailSides: [Int] = [96, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048]

  package enum Status: String {
    case loading, ready, failed
  }

  /// What to draw now.
  package struct Look {
    package var bitmap: Bitmap
    /// From 0 to 1 while it fades in, over `fadingFrom` or else the placeholder.
    package var progress: Double = 1
    package var fadingFrom: Bitmap?
  }

  var asset: Asset { didSet { updateTraits() } }
  package internal(set) var clip: ClipLayer?
  package private(set) var facts: PhotoFacts = PhotoFacts()
  package private(set) var info: PictureInfo?
  package var tiles: TileSet?
  var playback: Playback?
  /// The store's round in which any of it, and the full picture, were last wanted.
  var lastWanted: Int = 0
  var lastWantedInFull: Int = 0
  /// When its cell came into view.
  package var seenSince: Double?

  /// The middle square, for as long as there is nothing else to draw or to fade from.
  package var miniature: Bitmap?
  var hasTriedMiniature: Bool = false
  /// What the file itself has told. The duration is in microseconds.
  private var decodedClip: (duration: Int?, isEmbedded: Bool)?
  private var hasTriedPreview: Bool = false
  private var isThumbnailOutdated: Bool = false
  /// The stand-in has a `side` of 0.
  private var thumbnail: (side: Int, levels: [Bitmap])?
  private var fade: (start: Double, from: Bitmap?)?
  /// One that was made before the file changed has no `box`.
  private var full: (box: PixelSize?, levels: [Bitmap])? { didSet { facts.isReady = full != nil } }

  init(asset: Asset) {
    self.asset = asset
    updateTraits()
  }

  var thumbnailBytes: Int {
    (thumbnail?.levels.reduce(0) { $0 + $1.byteCount } ?? 0) + (miniature?.byteCount ?? 0)
  }

  package var hasPixels: Bool { thumbnail != nil || full != nil }

  /// A folder needs no cover to be shown.
  package var thumbnailStatus: Status {
    if asset.isFolder { return .ready }
    return facts.thumbnailFailure != nil ? .failed : (thumbnail?.side ?? 0) > 0 ? .ready : .loading
  }

  package var fullStatus: Status {
    facts.failure != nil ? .failed : full?.box != nil ? .ready : .loading
  }

  // MARK: What to ask for

  var previewRequest: DecodeRequest? {
    guard !hasTriedPreview, thumbnail == nil, full == nil, facts.thumbnailFailure == nil,
      asset.thumbnail == nil, !asset.isFolder, case .file = asset.primary
    else { return nil }
    return DecodeRequest(source: asset.primary, rendition: .preview)
  }

  /// Nil if what is held will do.
  package func request(for detail: Want.Detail) -> DecodeRequest? {
    switch detail {
    case .held: return nil
    case .thumbnail where asset.isFolder && asset.thumbnail == nil: return nil
    case .thumbnail(let cell):
      // A little more than is shown, since filtering at just under full size blurs most.
      let least = Int(1.1 * max(cell.width, cell.height))
      let side: Int = Self.thumbnailSides.first { $0 >= least } ?? 2048
      let held: Int = thumbnail?.side ?? 0
      guard facts.thumbnailFailure == nil, held < side || held > 3 * side else { return nil }
      return DecodeRequest(
        source: asset.thumbnail ?? asset.primary, rendition: .thumbnail(side: side))
    case .full(let room):
      let box = PixelSize(rounding: room)
      guard facts.failure == nil, !holdsFullPicture(for: box) else { return nil }
      return DecodeRequest(source: asset.primary, rendition: .fitted(box))
    case .tile(let tile):
      guard tiles?.contains(tile) != true else { return nil }
      return DecodeRequest(
        source: asset.primary,
        rendition: .tile(level: tile.level, column: tile.column, row: tile.row))
    }
  }

  // MARK: What arrives

  func store(_ decoded: Decoded, at time: Double, round: Int) {
    let picture: Picture? = try? decoded.result.get()
    var failure: String?
    if case .failure(let error) = decoded.result { failure = error.reason }
    switch decoded.request.rendition {
    case .preview:
      hasTriedPreview = true
      guard let picture, thumbnail == nil else { return }
      if !picture.levels.isEmpty { setThumbnail(picture.levels, side: 0, at: time) }
    case .thumbnail
    where picture == nil && decoded.request.source != asset.primary && !asset.isFolder:
      // A feed's thumbnail is broken, but the picture itself may not be.
      asset.thumbnail = nil
    case .thumbnail(let side):
      facts.thumbnailFailure = failure
      if exchange(&isThumbnailOutdated, with: false), picture == nil {
        (thumbnail, fade) = (nil, nil)
      }
      if let picture { setThumbnail(picture.levels, side: side, at: time) }
    case .fitted(let box):
      facts.failure = failure
      full = picture.map { (box, $0.levels) }
      if isThumbnailOutdated { (thumbnail, fade, isThumbnailOutdated) = (nil, nil, false) }
    case .tile(let level, let column, let row):
      tiles = tiles ?? facts.pyramid.map(TileSet.init)
      tiles?.store(
        picture?.levels.first, as: .init(level: level, column: column, row: row), round: round)
      return
    case .frame(let number, _):
      playback?.store(picture?.levels.first, number: number)
      return
    }
    // A feed's thumbnail is another file, which gives the shape only until the picture is here.
    guard let picture, picture.info.size.width > 0,
      decoded.request.source == asset.primary || asset.isFolder || facts.size == nil
    else { return }
    learn(picture.info)
    guard decoded.request.source == asset.primary, decoded.request.rendition != .preview else {
      return
    }
    decodedClip = (picture.info.duration, picture.info.holdsClip)
    updateTraits()
  }

  /// For a file that has changed: what is held stands in until it has been made again. False when
  /// there is nothing worth keeping.
  func outdate() -> Bool {
    guard hasPixels, facts.failure == nil, facts.thumbnailFailure == nil,
      !asset.isFolder || asset.thumbnail != nil
    else { return false }
    thumbnail?.side = 0
    full?.box = nil
    isThumbnailOutdated = true
    // The frame that an animation has reached stays too.
    if let frame = playback?.bitmap { full?.levels = [frame] }
    (tiles, playback, info) = (nil, nil, nil)
    return true
  }

  func dropFullPicture() { (full, tiles, playback) = (nil, nil, nil) }

  func finishFade() { (fade, miniature, clip) = (nil, nil, clip?.advanced(by: .infinity)) }

  /// Returns whether a fade is still going.
  func advanceFade(to time: Double, by seconds: Double = 0) -> Bool {
    clip = clip?.advanced(by: seconds)
    if let start = fade?.start, time - start >= fadeSeconds { fade = nil }
    if fade == nil, hasPixels { miniature = nil }
    return fade != nil || clip?.isFading == true
  }

  // MARK: What to draw

  /// The smallest bitmap that is sharp at `width` pixels, else the sharpest there is. The choice
  /// depends on nothing else, so a flight's last frame is the first at rest.
  package func look(width: Double, usesFullPicture: Bool, at time: Double) -> Look? {
    func level(of levels: [Bitmap]?) -> Bitmap? {
      levels?.last { Double($0.size.width) >= width - 1 } ?? levels?.first
    }
    if usesFullPicture, let frame = playback?.bitmap { return Look(bitmap: frame) }
    let small: Bitmap? = level(of: thumbnail?.levels)
    let isFinal: Bool = (thumbnail?.side ?? 0) > 0
    if let large = level(of: full?.levels) {
      let fillsWindow: Bool = large === full?.levels.first
      let isTooSmall: Bool = Double(small?.size.width ?? 0) < width - 1
      if !isFinal
        || (usesFullPicture && (isTooSmall || fillsWindow && width > Double(large.size.width) - 1))
      {
        return Look(bitmap: large)
      }
    }
    return small.map {
      let progress: Double = fade.map { (time - $0.start) / fadeSeconds } ?? 1
      return Look(bitmap: $0, progress: min(1, progress), fadingFrom: fade?.from)
    }
  }

  private var fadeSeconds: Double {
    fade?.from == nil ? Self.fadeDuration : Self.sharpeningDuration
  }

  package func needsTiles(width: Double) -> Bool {
    tiles != nil && width > Double(full?.levels.first?.size.width ?? 0) + 1
  }

  /// Whether the full picture that is held is the one that `box` would give.
  private func holdsFullPicture(for box: PixelSize) -> Bool {
    guard let held = full?.box, let size = facts.size else { return false }
    func width(in box: PixelSize) -> Double {
      min(size.fitting(Size(box)).width, facts.isScalable ? .infinity : size.width)
    }
    return abs(width(in: held) - width(in: box)) < 0.5
  }

  private func setThumbnail(_ levels: [Bitmap], side: Int, at time: Double) {
    let wasNoticed: Bool = seenSince.map { time - $0 > Self.noticeTime } ?? false
    // Two clear pictures would show through each other.
    let blends: Bool = thumbnail == nil || levels.first?.isOpaque == true
    fade = wasNoticed && blends ? (time, thumbnail?.levels.first) : nil
    thumbnail = (side, levels)
  }

  /// What a file holds counts for more than its name.
  private func updateTraits() {
    var traits = ShotTraits(of: asset)
    if let decodedClip, !asset.isFolder {
      traits.duration = decodedClip.duration.map { Double($0) / 1e6 }
      traits.kind =
        traits.duration != nil
        ? .video : decodedClip.isEmbedded || asset.kind == .live ? .live : .still
    }
    facts.traits = traits
  }

  private func learn(_ new: PictureInfo) {
    if new.size != info?.size { tiles = nil }
    // An outdated picture of another shape would be stretched.
    if full?.box == nil, Size(new.size) != facts.size { full = nil }
    // A stand-in or a cached thumbnail may know less than a full decode has told.
    if new.frameDelays.count >= info?.frameDelays.count ?? 0 { info = new }
    facts.size = Size(new.size)
    facts.isScalable = new.isScalable
    facts.isAnimated = info?.frameDelays.count ?? 0 > 1
    facts.fileSize = new.fileByteCount.map(\.byteCountText) ?? facts.fileSize
    facts.fileDate =
      new.modificationTime.flatMap { LocalTime(secondsSince1970: $0)?.isoDayText } ?? facts.fileDate
  }
}
