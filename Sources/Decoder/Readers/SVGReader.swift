import CCodecs
import Imaging
import Posix

/// An SVG, drawn afresh at every size.
final class SVGReader: PictureReader {
  private static let byteLimit: Int = 256 << 20
  /// A size that is huge, or has fractions, is scaled to have its longer side in this range.
  /// That keeps the shape of a tiny view box from being lost to rounding.
  private static let longerSides: ClosedRange<Double> = 1024...16384

  let info: PictureInfo
  private let handle: OpaquePointer

  init(_ file: OpenFile) throws(PictureError) {
    guard file.byteCount <= Self.byteLimit else { throw .fileTooLarge }
    let bytes: [UInt8] = file.read(at: 0, count: file.byteCount)
    var width: Double = 0
    var height: Double = 0
    guard let handle = fv_svg_open(bytes, bytes.count, &width, &height) else {
      throw .damaged
    }
    guard width.isNormal, height.isNormal, width > 0, height > 0 else {
      fv_svg_close(handle)
      throw .damaged
    }
    self.handle = handle
    let longer: Double = max(width, height)
    let isExact: Bool = width.rounded() == width && height.rounded() == height
    let side: Double = min(
      isExact ? longer : max(longer, Self.longerSides.lowerBound), Self.longerSides.upperBound)
    info = PictureInfo(
      size: PixelSize(
        width: max(1, Int((width / longer * side).rounded())),
        height: max(1, Int((height / longer * side).rounded()))), isScalable: true)
  }

  deinit { fv_svg_close(handle) }

  func render(_ region: PixelRect, of whole: PixelSize) throws(PictureError) -> Bitmap {
    let bitmap: Bitmap = try .allocate(region.size, isOpaque: false)
    guard fv_svg_draw(handle, Int32(whole.width), Int32(whole.height), region.cRect, bitmap.pixels)
    else { throw .damaged }
    bitmap.settleAlpha()
    return bitmap
  }
}
