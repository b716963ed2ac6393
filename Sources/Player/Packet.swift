import CPlayer
import Imaging

/// Some compressed bytes of one stream.
final class Packet {
  let pointer: UnsafeMutablePointer<AVPacket> = av_packet_alloc()

  /// Nil at the end, and where the rest can't be read.
  init?(readingFrom context: UnsafeMutablePointer<AVFormatContext>) {
    guard av_read_frame(context, pointer) >= 0 else { return nil }
  }

  init(_ bytes: [UInt8]) throws(PictureError) {
    guard av_new_packet(pointer, Int32(bytes.count)) == 0 else { throw .outOfMemory }
    pointer.pointee.data.update(from: bytes, count: bytes.count)
  }

  deinit {
    var freed: UnsafeMutablePointer<AVPacket>? = pointer
    av_packet_free(&freed)
  }

  var flags: Int32 { pointer.pointee.flags }

  /// When it is shown, or else decoded, in its stream's time base.
  var stamp: Int64 { pointer.pointee.pts == FV_NO_TIME ? pointer.pointee.dts : pointer.pointee.pts }

  func isOf(_ stream: UnsafeMutablePointer<AVStream>) -> Bool {
    pointer.pointee.stream_index == stream.pointee.index
  }
}
