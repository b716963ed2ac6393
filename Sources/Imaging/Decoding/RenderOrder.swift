import Glibc

/// What a decoder is asked for: a `Rendition`, except that tiles come by the sheet.
package enum RenderOrder: Equatable, Sendable {
  case preview
  case thumbnail(side: Int)
  case fitted(PixelSize)
  /// A region of the picture as it is fitted inside a box.
  case part(PixelRect, ofFitted: PixelSize)
  case sheet(TileBlock)
  case frame(Int, PixelSize)

  /// Keeps a panorama's thumbnail within what any renderer takes as one texture.
  private static let longestThumbnailSide: Double = 8192
  private static let previewSide: Int = 320

  /// Whether it is for the picture being viewed, which gets more threads and is kept open.
  package var isForViewing: Bool {
    switch self {
    case .preview, .thumbnail: false
    case .fitted, .part, .sheet, .frame: true
    }
  }

  /// For a decoder that can share out its work. The picture being viewed gets up to 8 cores, and
  /// thumbnails share them, since several are made at once.
  package var threadCount: Int {
    let coreCount: Int = min(sysconf(Int32(_SC_NPROCESSORS_ONLN)), 16)
    return max(1, isForViewing ? min(coreCount, 8) : coreCount / 4)
  }

  /// The size to which the picture is brought, and the part of that which is wanted.
  package func plan(for info: PictureInfo) throws(PictureError) -> (
    region: PixelRect, whole: PixelSize
  ) {
    let width = Double(info.size.width)
    let height = Double(info.size.height)
    let factor: Double
    switch self {
    case .preview:
      return try RenderOrder.thumbnail(side: Self.previewSide).plan(for: info)
    case .part(let region, let box):
      let whole: PixelSize = try RenderOrder.fitted(box).plan(for: info).whole
      guard PixelRect(whole).contains(region) else { throw .noSuchPart }
      return (region, whole)
    case .sheet(let block):
      return try block.sheetPlan(for: info)
    case .thumbnail(let side):
      factor = min(
        Double(side) / min(width, height), Self.longestThumbnailSide / max(width, height))
    case .fitted(let box), .frame(_, let box):
      factor = min(Double(box.width) / width, Double(box.height) / height)
    }
    let bounded: Double = max(0, info.isScalable ? factor : min(factor, 1))
    guard width * height * bounded * bounded <= Double(Limits.bitmapPixelCount) else {
      throw .tooManyPixels
    }
    let whole: PixelSize = info.size.scaled(by: bounded)
    return (PixelRect(whole), whole)
  }
}
