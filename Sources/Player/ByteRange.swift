import CPlayer
import Glibc
import Imaging
import Posix

/// A part of a file, as libav reads one.
final class ByteRange {
  private static let bufferLength: Int = 1 << 16

  private(set) var context: UnsafeMutablePointer<AVIOContext>?
  private let file: OpenFile
  private let range: Range<Int>
  /// From the start of the range.
  private var position: Int = 0

  init(_ range: Range<Int>, of file: OpenFile) {
    self.file = file
    self.range = range
    context = avio_alloc_context(
      av_malloc(Self.bufferLength)?.assumingMemoryBound(to: UInt8.self), Int32(Self.bufferLength),
      0,
      Unmanaged.passUnretained(self).toOpaque(),
      { ByteRange.from($0).read(into: $1, count: Int($2)) }, nil,
      { ByteRange.from($0).seek(to: Int($1), from: $2 & ~AVSEEK_FORCE) })
  }

  deinit {
    av_free(context?.pointee.buffer)
    avio_context_free(&context)
  }

  private static func from(_ pointer: UnsafeMutableRawPointer?) -> ByteRange {
    Unmanaged.fromOpaque(pointer!).takeUnretainedValue()
  }

  private func read(into buffer: UnsafeMutablePointer<UInt8>?, count: Int) -> Int32 {
    guard position < range.count else { return FV_END_OF_FILE }
    let (offset, wanted) = (range.lowerBound + position, min(count, range.count - position))
    let got: Int =
      file.supplier == nil
      ? pread(file.descriptor, buffer, wanted, offset)
      : file.read(at: offset, count: wanted).withUnsafeBytes {
        UnsafeMutableBufferPointer(start: buffer, count: wanted).update(fromContentsOf: $0)
      }
    position += max(0, got)
    return got > 0 ? Int32(got) : FV_END_OF_FILE
  }

  private func seek(to offset: Int, from whence: Int32) -> Int64 {
    if whence == AVSEEK_SIZE { return Int64(range.count) }
    let place: Int =
      offset &+ (whence == SEEK_END ? range.count : whence == SEEK_CUR ? position : 0)
    guard place >= 0 else { return -1 }
    position = place
    return Int64(place)
  }
}
