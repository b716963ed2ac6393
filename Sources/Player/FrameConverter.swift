import CPlayer
import Decoding
import Imaging

/// Brings decoded pictures to a size, to sRGB and upright. Posters and frames both come through
/// here, so they agree.
final class FrameConverter {
  /// The formats whose fields can be blended.
  private static let plainFormats: [AVPixelFormat] = [
    AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVJ420P, AV_PIX_FMT_YUV422P, AV_PIX_FMT_YUVJ422P,
    AV_PIX_FMT_YUV411P,
  ]

  private let orientation: Orientation
  private var scaler: OpaquePointer?
  /// Kept from frame to frame, since fresh pages cost as much as filling them.
  private var scaled: Frame?
  private var blended: Frame?
  private var deep: (space: ColourSpace, conversion: DeepConversion?)?

  init(orientation: Orientation) { self.orientation = orientation }

  deinit { sws_freeContext(scaler) }

  /// `size` is upright. Planes come only for the colours that a GPU can be told of.
  func bitmap(of frame: Frame, size: PixelSize, allowsPlanes: Bool = false) throws(PictureError)
    -> Bitmap
  {
    let (stored, colours) = (orientation.turn(size), FrameColours(of: frame))
    if deep?.space != colours.space { deep = (colours.space, DeepConversion(from: colours.space)) }
    let coding: Bitmap.Coding = allowsPlanes ? colours.coding : .rgb
    // At half the size or less, there is a colour for every pixel.
    let isHalved: Bool = coding != .rgb || 2 * stored.width > frame.size.width
    let format: AVPixelFormat =
      deep?.conversion == nil
      ? (isHalved ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_YUV444P)
      : (isHalved ? AV_PIX_FMT_YUV420P10LE : AV_PIX_FMT_YUV444P10LE)
    let planes: Frame = try scale(mergingFields(of: frame), to: stored, format: format)
    defer { withExtendedLifetime(planes) {} }
    let bitmap: Bitmap = try .allocate(stored, isOpaque: true, coding: coding, isCleared: false)
    if coding != .rgb {
      for (number, plane) in bitmap.planes.enumerated() {
        let width = Int32(plane.size.width)
        av_image_copy_plane(
          plane.bytes, width, planes.planes[number], planes.strides[number], width,
          Int32(plane.size.height))
      }
    } else if let conversion = deep?.conversion {
      guard
        fv_deep_planes_to_pixels(planes.pointer, colours.matrix, conversion.handle, bitmap.pixels)
      else { throw .outOfMemory }
    } else {
      fv_planes_to_pixels(planes.pointer, colours.matrix, bitmap.pixels)
      colours.space.convert(bitmap)
    }
    return try orientation.makeUpright(bitmap)
  }

  private func mergingFields(of frame: Frame) throws(PictureError) -> Frame {
    guard fv_is_interlaced(frame.pointer), Self.plainFormats.contains(frame.format) else {
      return frame
    }
    let merged: Frame = try Self.reuse(&blended, size: frame.size, format: frame.format)
    fv_blend_fields(frame.pointer, merged.pointer)
    return merged
  }

  /// The numbers keep their range and their matrix.
  private func scale(_ frame: Frame, to size: PixelSize, format: AVPixelFormat) throws(PictureError)
    -> Frame
  {
    let source: AVPixelFormat = FrameColours.withoutRange(frame.format)
    guard frame.size != size || source != format else { return frame }
    scaler = sws_getCachedContext(
      scaler, Int32(frame.size.width), Int32(frame.size.height), source, Int32(size.width),
      Int32(size.height), format, fv_scaling_filter(2 * size.width > frame.size.width), nil, nil,
      nil)
    guard scaler != nil else { throw .unsupportedVideo }
    let result: Frame = try Self.reuse(&scaled, size: size, format: format)
    guard
      sws_scale(
        scaler, frame.readOnlyPlanes, frame.strides, 0, Int32(frame.size.height), result.planes,
        result.strides) > 0
    else { throw .damaged }
    return result
  }

  private static func reuse(_ kept: inout Frame?, size: PixelSize, format: AVPixelFormat)
    throws(PictureError) -> Frame
  {
    if let kept, kept.size == size, kept.format == format { return kept }
    let made = try Frame(size: size, format: format)
    kept = made
    return made
  }
}
