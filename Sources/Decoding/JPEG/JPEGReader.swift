import CDecoding
import Imaging
import Posix

/// A JPEG in a file or in memory, decoded by libjpeg-turbo a few rows at a time, or from its
/// blocks' averages where those are enough.
package struct JPEGReader: RasterReader {
  private enum Storage {
    case file(OpenFile)
    case memory([UInt8])
  }

  /// The reductions for which libjpeg-turbo has vectorised code.
  private static let fastDivisors: [Int] = [2, 4, 8]

  package let header: JPEGHeader
  package var orientation: Orientation
  package var colourSpace: ColourSpace
  package var hasAlpha: Bool = false
  private let storage: Storage

  package init(_ file: OpenFile) throws(PictureError) {
    self.init(try JPEGHeader(FileWindow(file)), storage: .file(file))
  }

  package init(_ bytes: [UInt8]) throws(PictureError) {
    self.init(try JPEGHeader(bytes), storage: .memory(bytes))
  }

  private init(_ header: JPEGHeader, storage: Storage) {
    self.header = header
    self.storage = storage
    orientation = header.orientation
    let profile: [UInt8] = header.profile
    colourSpace =
      header.componentCount == 4
      ? .inks(profile: profile)
      : !profile.isEmpty ? .profile(profile) : header.isAdobeRGB ? .adobeRGB : .sRGB
  }

  package var info: PictureInfo { PictureInfo(size: orientation.turn(header.size)) }

  package func sourceSize(for stored: PixelSize) -> PixelSize {
    header.size.divided(by: divisor(for: stored))
  }

  package func overhang(for stored: PixelSize) -> SIMD2<Double> {
    header.size.overhang(dividedBy: divisor(for: stored))
  }

  package func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    defer { withExtendedLifetime(resampler) {} }
    let status: fv_jpeg_status = withJob(divisor: divisor(for: stored)) {
      fv_jpeg_decode_averages($0, resampler.handle)
        ? FV_JPEG_OK : fv_jpeg_decode($0, resampler.handle)
    }
    switch status {
    case FV_JPEG_OK: return
    case FV_JPEG_INCOMPLETE: throw .incomplete
    case FV_JPEG_UNSUPPORTED: throw .unsupported
    case FV_JPEG_NO_MEMORY: throw .outOfMemory
    default: throw .damaged
    }
  }

  package func withJob<Value>(divisor: Int, _ decode: (fv_jpeg_job) -> Value) -> Value {
    var job = fv_jpeg_job()
    job.width = Int32(header.size.width)
    job.height = Int32(header.size.height)
    job.eighths = Int32(8 / divisor)
    switch storage {
    case .file(let file):
      job.descriptor = file.descriptor
      return withExtendedLifetime(file) { decode(job) }
    case .memory(let bytes):
      return bytes.withUnsafeBufferPointer {
        (job.bytes, job.byte_count) = ($0.baseAddress, $0.count)
        return decode(job)
      }
    }
  }

  private func divisor(for stored: PixelSize) -> Int {
    header.size.largestDivisor(of: Self.fastDivisors, keeping: stored)
  }
}
