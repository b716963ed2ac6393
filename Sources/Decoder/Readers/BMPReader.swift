import CCodecs
import Imaging
import Posix

/// A BMP, decoded whole.
final class BMPReader: RasterReader {
  private static let fileHeaderLength: Int = 14
  private static let profileByteLimit: Int = 4 << 20

  let info: PictureInfo
  let orientation: Orientation = .upright
  let colourSpace: ColourSpace
  let hasAlpha: Bool
  private let handle: OpaquePointer

  init(_ file: OpenFile) throws(PictureError) {
    let head: [UInt8] = file.read(at: 0, count: 138)
    guard let declared = PictureFormat.bmp.size(inHead: head) else { throw .damaged }
    try Limits.check(declared, isStreamed: false)
    var width: Int32 = 0
    var height: Int32 = 0
    var hasAlpha = false
    guard let handle = fv_bmp_open(file.descriptor, &width, &height, &hasAlpha)
    else { throw .damaged }
    self.handle = handle
    self.hasAlpha = hasAlpha
    info = PictureInfo(size: PixelSize(width: Int(width), height: Int(height)), isScalable: false)
    colourSpace = Self.colourSpace(of: file, head: head)
  }

  deinit { fv_bmp_close(handle) }

  func feed(_ resampler: Resampler, for stored: PixelSize) { fv_bmp_feed(handle, resampler.handle) }

  /// Only a version 5 header, of 124 bytes, can point at an embedded profile.
  private static func colourSpace(of file: OpenFile, head: [UInt8]) -> ColourSpace {
    func number(at offset: Int) -> Int {
      head.read(at: offset, count: 4).reversed().reduce(0) { $0 << 8 | Int($1) }
    }
    guard number(at: 14) == 124, head.read(at: 70, count: 4).elementsEqual("DEBM".utf8)
    else { return .sRGB }
    return .profile(
      file.read(
        at: fileHeaderLength + number(at: 126), count: min(number(at: 130), profileByteLimit)))
  }
}
