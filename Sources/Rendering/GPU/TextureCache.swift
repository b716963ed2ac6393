import Imaging

/// The GPU's copy of each bitmap, which lives as long as the bitmap does.
final class TextureCache {
  final class Entry {
    let texture: Texture
    /// The bitmap's part of it.
    let area: PixelRect
    fileprivate weak var bitmap: Bitmap?
    fileprivate var uploadedRows: Int

    fileprivate init(_ bitmap: Bitmap, texture: Texture, area: PixelRect) {
      (self.bitmap, self.texture, self.area) = (bitmap, texture, area)
      uploadedRows = texture.isPage ? area.height : 0
    }
  }

  let atlas: Atlas
  /// Whoever reads it sets it back.
  var uploadedByteCount: Int = 0
  private let renderer: OpaquePointer
  private var entries: [ObjectIdentifier: Entry] = [:]
  /// Those whose bitmaps' addresses have gone to others. The frame under way may yet draw them.
  private var replaced: [Entry] = []
  /// Of the last frame of a video, for the next one.
  private var spare: Texture?

  init(renderer: OpaquePointer, pageSide: Int) {
    self.renderer = renderer
    atlas = Atlas(renderer: renderer, side: pageSide)
  }

  /// Sends as many rows as `budget` has bytes for. Returns true when nothing is left to do.
  func upload(_ bitmap: Bitmap, budget: inout Int) -> Bool {
    let known: Entry? = entry(holding: bitmap)
    guard known != nil || !atlas.suits(bitmap) || bitmap.byteCount <= budget else { return false }
    guard let entry = known ?? add(bitmap) else { return true }
    let (done, size): (Int, PixelSize) = (entry.uploadedRows, bitmap.size)
    // A video's planes go whole.
    let rows: Int = min(
      size.height - done, bitmap.coding == .rgb ? budget / bitmap.bytesPerRow : .max)
    if rows > 0 {
      entry.texture.update(
        PixelRect(x: 0, y: done, width: size.width, height: rows),
        from: bitmap.pixels + done * size.width)
      entry.uploadedRows += rows
    }
    let sent: Int =
      bitmap.byteCount * (entry.uploadedRows - (known == nil ? 0 : done)) / size.height
    (budget, uploadedByteCount) = (budget - sent, uploadedByteCount + sent)
    return entry.uploadedRows == size.height
  }

  /// Uploads at once what has not been yet, such as text.
  func entry(for bitmap: Bitmap) -> Entry? {
    if let known = entry(holding: bitmap), known.uploadedRows == bitmap.size.height { return known }
    var unlimited: Int = .max
    _ = upload(bitmap, budget: &unlimited)
    return entry(holding: bitmap)
  }

  /// Call it between frames.
  func sweep() {
    spare = nil
    for (key, entry) in entries where entry.bitmap == nil {
      entries[key] = nil
      replaced.append(entry)
    }
    for entry in replaced {
      if entry.texture.isPage { atlas.remove(entry.area, from: entry.texture) }
      if entry.texture.coding != .rgb { spare = entry.texture }
    }
    replaced = []
  }

  private func entry(holding bitmap: Bitmap) -> Entry? {
    entries[ObjectIdentifier(bitmap)].flatMap { $0.bitmap === bitmap ? $0 : nil }
  }

  private func add(_ bitmap: Bitmap) -> Entry? {
    func ownTexture() -> Texture? {
      spare?.size == bitmap.size && spare?.coding == bitmap.coding
        ? spare.take() : Texture(renderer: renderer, size: bitmap.size, coding: bitmap.coding)
    }
    guard
      let (texture, area) = atlas.suits(bitmap)
        ? atlas.add(bitmap) : ownTexture().map({ ($0, PixelRect(bitmap.size)) })
    else { return nil }
    let entry = Entry(bitmap, texture: texture, area: area)
    if let old = entries.updateValue(entry, forKey: ObjectIdentifier(bitmap)) {
      replaced.append(old)
    }
    return entry
  }
}
