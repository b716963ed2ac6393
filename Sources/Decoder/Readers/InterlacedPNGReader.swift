import CCodecs
import Decoding
import Imaging
import Posix

/// An interlaced PNG too large to unpack. No row of it is complete before the last pass, so the
/// passes are summed straight into a reduced copy of the part that is wanted.
struct InterlacedPNGReader: RasterReader {
  /// Up to here, libvips's whole copy is affordable, and converts 16-bit colour more finely.
  private static let unpackedPixelLimit: Int = 24_000_000
  private static let largestDivisor: Int = 16
  private static let interlaceFlagOffset: Int = 28

  let info: PictureInfo
  let orientation: Orientation
  let colourSpace: ColourSpace
  let hasAlpha: Bool = true
  private let file: OpenFile
  private let size: PixelSize

  static func suits(_ file: OpenFile) -> Bool {
    let head: [UInt8] = file.read(at: 0, count: 32)
    guard let size = PictureFormat.png.size(inHead: head) else { return false }
    return head[interlaceFlagOffset] == 1 && size.width > unpackedPixelLimit / size.height
  }

  init(_ file: OpenFile) throws(PictureError) {
    let header = try VipsReader(file, loader: "pngload_source")
    self.file = file
    info = header.info
    orientation = header.orientation
    colourSpace = header.embeddedColourSpace
    size = orientation.turn(info.size)
  }

  func sourceSize(for stored: PixelSize) -> PixelSize { size.divided(by: divisor(for: stored)) }

  func overhang(for stored: PixelSize) -> SIMD2<Double> {
    size.overhang(dividedBy: divisor(for: stored))
  }

  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    guard
      fv_interlaced_png_feed(
        file.descriptor, Int32(size.width), Int32(size.height), Int32(divisor(for: stored)),
        resampler.handle)
    else { throw .damaged }
  }

  private func divisor(for stored: PixelSize) -> Int {
    size.largestDivisor(of: Array(2...Self.largestDivisor), keeping: stored)
  }
}
