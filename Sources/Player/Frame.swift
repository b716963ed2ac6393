import CPlayer
import Imaging

/// A decoded picture, or some milliseconds of sound.
final class Frame {
  let pointer: UnsafeMutablePointer<AVFrame> = av_frame_alloc()
  /// In microseconds. The length is what the file claims, or 0.
  var start: Int = 0
  var length: Int = 0

  init() {}

  /// With room for a picture.
  init(size: PixelSize, format: AVPixelFormat) throws(PictureError) {
    (pointer.pointee.width, pointer.pointee.height) = (Int32(size.width), Int32(size.height))
    pointer.pointee.format = format.rawValue
    guard av_frame_get_buffer(pointer, 0) == 0 else { throw .outOfMemory }
  }

  deinit {
    var freed: UnsafeMutablePointer<AVFrame>? = pointer
    av_frame_free(&freed)
  }

  var size: PixelSize {
    PixelSize(width: Int(pointer.pointee.width), height: Int(pointer.pointee.height))
  }

  var format: AVPixelFormat { AVPixelFormat(pointer.pointee.format) }

  /// libav's arrays of planes and of their strides.
  var planes: UnsafeMutablePointer<UnsafeMutablePointer<UInt8>?> { field(\.data) }
  var readOnlyPlanes: UnsafeMutablePointer<UnsafePointer<UInt8>?> { field(\.data) }
  var strides: UnsafeMutablePointer<Int32> { field(\.linesize) }

  private func field<Element>(_ path: PartialKeyPath<AVFrame>) -> UnsafeMutablePointer<Element> {
    (UnsafeMutableRawPointer(pointer) + (MemoryLayout<AVFrame>.offset(of: path) ?? 0))
      .assumingMemoryBound(to: Element.self)
  }
}
