import CCodecs
import Decoding
import Imaging
import Posix

/// A QOI, the PNG inside an icon, or an APNG's frame, decoded whole.
struct BitmapReader: RasterReader {
  typealias Decode = (UnsafePointer<UInt8>?, Int, Int32, Int32, UnsafeMutablePointer<UInt32>?) ->
    Bool

  let orientation: Orientation = .upright
  let colourSpace: ColourSpace = .sRGB
  let hasAlpha: Bool = true
  let bitmap: Bitmap

  var info: PictureInfo { PictureInfo(size: bitmap.size) }

  init(png bytes: [UInt8]) throws(PictureError) {
    try self.init(
      bytes, count: bytes.count, size: PictureFormat.png.storedSize(inHead: bytes),
      with: fv_png_decode)
  }

  init(qoi file: OpenFile) throws(PictureError) {
    let mapped = try MappedFile(file)
    defer { withExtendedLifetime(mapped) {} }
    try self.init(
      mapped.bytes.baseAddress, count: file.byteCount,
      size: PictureFormat.qoi.storedSize(inHead: file.read(at: 0, count: 32)), with: fv_qoi_decode)
  }

  private init(_ bytes: UnsafePointer<UInt8>?, count: Int, size: PixelSize?, with decode: Decode)
    throws(PictureError)
  {
    guard let size else { throw .damaged }
    try Limits.check(size, isStreamed: false)
    bitmap = try .allocate(size, isOpaque: false)
    guard decode(bytes, count, Int32(size.width), Int32(size.height), bitmap.pixels) else {
      throw .damaged
    }
  }

  func feed(_ resampler: Resampler, for stored: PixelSize) { resampler.push(bitmap) }
}
