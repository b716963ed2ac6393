import Imaging

/// The canvas of an animation whose frames each change a part of it. It starts clear.
struct FrameCanvas {
  let bitmap: Bitmap
  /// The frame that it shows.
  private(set) var frame: Int = -1
  /// What must be put back, and where, before the next frame is drawn.
  private var disposal: (patch: Bitmap, area: PixelRect)?

  init(size: PixelSize) throws(PictureError) { bitmap = try .allocate(size, isOpaque: false) }

  mutating func rewind() {
    bitmap.pixels.update(repeating: 0, count: bitmap.size.pixelCount)
    (frame, disposal) = (-1, nil)
  }

  /// Readies it for the next frame, which the caller then draws.
  mutating func advance(area stated: PixelRect, disposal kind: FrameDisposal) throws(PictureError) {
    if let last = disposal { bitmap.paste(last.patch, x: last.area.x, y: last.area.y) }
    let area: PixelRect = stated.intersection(PixelRect(bitmap.size))
    disposal =
      switch area.isEmpty ? .keep : kind {
      case .keep: nil
      case .clear: (try .allocate(area.size, isOpaque: false), area)
      case .restore: (try bitmap.cropped(to: area), area)
      }
    frame += 1
  }
}
