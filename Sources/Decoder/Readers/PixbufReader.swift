import CCodecs
import Decoding
import Imaging
import Posix

/// A BMP, PNM, TGA or icon, decoded whole.
final class PixbufReader: RasterReader {
  private static let fileHeaderLength: Int = 14
  private static let profileByteLimit: Int = 4 << 20

  let info: PictureInfo
  let orientation: Orientation = .upright
  let colourSpace: ColourSpace
  let hasAlpha: Bool
  private let handle: OpaquePointer

  convenience init(bmp file: OpenFile) throws(PictureError) {
    let head: [UInt8] = file.read(at: 0, count: 138)
    guard let declared = PictureFormat.bmp.size(inHead: head) else { throw .damaged }
    try Limits.check(declared, isStreamed: false)
    try self.init(file, type: "bmp", colourSpace: Self.colourSpace(ofBMP: file, head: head))
  }

  convenience init(_ file: OpenFile, type: String, colourSpace: ColourSpace = .sRGB)
    throws(PictureError)
  {
    let mapped = try MappedFile(file)
    defer { withExtendedLifetime(mapped) {} }
    try self.init(
      mapped.bytes.baseAddress, count: file.byteCount, type: type, colourSpace: colourSpace)
  }

  init(_ bytes: UnsafePointer<UInt8>?, count: Int, type: String, colourSpace: ColourSpace = .sRGB)
    throws(PictureError)
  {
    var header = fv_pixbuf_header()
    guard let handle = fv_pixbuf_open(type, bytes, count, &header) else {
      throw header.is_cut_short ? .incomplete : .damaged
    }
    self.handle = handle
    self.colourSpace = colourSpace
    hasAlpha = header.has_alpha
    info = PictureInfo(size: PixelSize(width: Int(header.width), height: Int(header.height)))
    try Limits.check(info.size, isStreamed: false)
  }

  deinit { fv_pixbuf_close(handle) }

  func feed(_ resampler: Resampler, for stored: PixelSize) {
    fv_pixbuf_feed(handle, resampler.handle)
  }

  /// Only a version 5 header, of 124 bytes, can point at an embedded profile.
  private static func colourSpace(ofBMP file: OpenFile, head: [UInt8]) -> ColourSpace {
    guard head.littleNumber(at: 14) == 124, head.read(at: 70, count: 4).elementsEqual("DEBM".utf8)
    else { return .sRGB }
    return .profile(
      file.read(
        at: fileHeaderLength + head.littleNumber(at: 126),
        count: min(head.littleNumber(at: 130), profileByteLimit)))
  }
}
