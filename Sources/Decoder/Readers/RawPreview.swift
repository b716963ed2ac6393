import CCodecs
import Decoding
import Glibc
import Imaging
import Posix

/// Finds the camera's own picture in a raw file.
struct RawPreview {
  /// How many times the first bytes of a JPEG may turn up by chance before the search is given up.
  private static let startLimit: Int = 4096
  /// Bytes: of a JPEG's headers, and of the whole of one.
  private static let headerLimit: Int = 1 << 18
  private static let byteLimit: Int = 32 << 20

  /// The raw file's own, which count for more than the preview's.
  let orientation: Orientation
  let isAdobeRGB: Bool
  /// Upright. Nil for a camera that LibRaw doesn't know.
  let sensorSize: PixelSize?

  /// Takes over what LibRaw found. Where that is nothing for want of knowing the camera, or can't be
  /// read, the file is searched.
  func best(of found: fv_raw_picture, in file: MappedFile) -> (any RasterReader)? {
    if found.bytes != nil, found.width > 0 {
      return RawPixels(found, orientation: orientation, colourSpace: isAdobeRGB ? .adobeRGB : .sRGB)
    }
    defer { free(found.bytes) }
    guard found.bytes != nil || sensorSize == nil else { return nil }
    let given = Array(UnsafeBufferPointer(start: found.bytes, count: found.byte_count))
    guard var reader = (try? JPEGReader(given)) ?? Self.largestJPEG(in: file.bytes) else {
      return nil
    }
    // Some programs store the preview upright. It then has the picture's shape as it is.
    let size: PixelSize = reader.header.size
    let isUpright: Bool =
      orientation.turn(size) != size
      && sensorSize.map {
        abs(Double(size.width * $0.height) / Double(size.height * $0.width) - 1) < 0.05
      } == true
    reader.orientation = isUpright ? .upright : orientation
    if reader.colourSpace == .sRGB, isAdobeRGB { reader.colourSpace = .adobeRGB }
    return reader
  }

  private static func largestJPEG(in file: UnsafeMutableBufferPointer<UInt8>) -> JPEGReader? {
    let starts = file.indices.dropLast(3).lazy.filter {
      file[$0] == 0xFF && file[$0 + 1] == 0xD8 && file[$0 + 2] == 0xFF && file[$0 + 3] >= 0xC0
    }
    let found: [(start: Int, pixelCount: Int)] = starts.prefix(startLimit).compactMap { start in
      (try? JPEGHeader(Array(file[start...].prefix(headerLimit)))).map {
        (start, $0.size.pixelCount)
      }
    }
    // The sensor's data may be a JPEG too, of the lossless kind, which doesn't decode.
    return found.sorted { $0.pixelCount > $1.pixelCount }.lazy
      .compactMap { try? JPEGReader(Array(file[$0.start...].prefix(byteLimit))) }
      .first { (try? $0.render(.thumbnail(side: 8))) != nil }
  }
}
