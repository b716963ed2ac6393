import CImaging
import Posix

/// A JPEG in a file or in memory, decoded by libjpeg-turbo a few rows at a time.
package struct JPEGReader: RasterReader {
  private enum Storage {
    case file(OpenFile)
    case memory([UInt8])
  }

  /// The reductions for which libjpeg-turbo has vectorised code.
  private static let fastDivisors: [Int] = [2, 4, 8]

  /// A progressive picture this large takes its decoder from 150 MB upwards.
  private static let heavyPixelCount: Int = 52_000_000

  package let header: JPEGHeader
  package var orientation: Orientation
  package var colourSpace: ColourSpace
  package var hasAlpha: Bool = false
  private let storage: Storage
  private let limit: TimeLimit

  package init(_ file: OpenFile, limit: TimeLimit = TimeLimit()) throws(PictureError) {
    self.init(try JPEGHeader(file), storage: .file(file), limit: limit)
  }

  package init(_ bytes: [UInt8]) throws(PictureError) {
    self.init(try JPEGHeader(bytes), storage: .memory(bytes), limit: TimeLimit())
  }

  private init(_ header: JPEGHeader, storage: Storage, limit: TimeLimit) {
    self.header = header
    self.storage = storage
    self.limit = limit
    orientation = header.orientation
    let profile: [UInt8] = header.profile
    colourSpace =
      header.componentCount == 4
      ? .inks(profile: profile) : profile.isEmpty ? .sRGB : .profile(profile)
  }

  package var info: PictureInfo { PictureInfo(size: orientation.turn(header.size)) }

  /// True when decoding needs so much memory that the program shouldn't risk it by itself.
  package var isHeavy: Bool { header.isBuffered && header.size.pixelCount > Self.heavyPixelCount }

  package func sourceSize(for stored: PixelSize) -> PixelSize {
    header.size.divided(by: divisor(for: stored))
  }

  package func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    var job = fv_jpeg_job()
    job.width = Int32(header.size.width)
    job.height = Int32(header.size.height)
    job.eighths = Int32(8 / divisor(for: stored))
    job.context = Unmanaged.passUnretained(limit).toOpaque()
    job.should_stop = {
      Unmanaged<TimeLimit>.fromOpaque($0!).takeUnretainedValue().reasonToStop != nil
    }
    let status: fv_jpeg_status = withExtendedLifetime((self, resampler)) {
      switch storage {
      case .file(let file):
        job.descriptor = file.descriptor
        return fv_jpeg_decode(job, resampler.handle)
      case .memory(let bytes):
        return bytes.withUnsafeBufferPointer {
          job.bytes = $0.baseAddress
          job.byte_count = $0.count
          return fv_jpeg_decode(job, resampler.handle)
        }
      }
    }
    switch status {
    case FV_JPEG_OK: return
    case FV_JPEG_INCOMPLETE: throw .incomplete
    case FV_JPEG_UNSUPPORTED: throw .unsupported
    case FV_JPEG_NO_MEMORY: throw .outOfMemory
    case FV_JPEG_STOPPED: throw limit.isOverdue ? .timedOut : .abandoned
    default: throw .damaged
    }
  }

  private func divisor(for stored: PixelSize) -> Int {
    header.size.largestDivisor(of: Self.fastDivisors, keeping: stored)
  }
}
