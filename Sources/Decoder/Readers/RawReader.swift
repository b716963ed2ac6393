import CCodecs
import Decoding
import Imaging
import Posix

/// A camera's raw file. Its preview stands for it wherever that has pixels enough, since developing
/// takes seconds and lacks the camera's own look.
final class RawReader: PictureReader {
  /// A preview with this share of the sensor's width lacks only the margins.
  private static let fullShare: Double = 0.9
  /// The whole picture may come from a preview with this share of the width that is wanted.
  private static let softShare: Double = 2.0 / 3
  /// From this many pixels on its longer side, a preview's shape is the crop that was chosen in the
  /// camera. A smaller one of another shape is padded.
  private static let croppedSide: Int = 1024

  let info: PictureInfo
  private let file: MappedFile
  private var preview: (any RasterReader)?
  private let orientation: Orientation
  /// As it is stored. Nil where it can't be developed.
  private var sensorSize: PixelSize?
  private var developed: RawPixels?
  private var tone: ToneMatch?

  init(_ opened: OpenFile) throws(PictureError) {
    file = try MappedFile(opened)
    var header = fv_raw_header()
    let status: fv_raw_status = fv_raw_read_header(
      file.bytes.baseAddress, file.bytes.count, &header)
    let exif: EXIF? = EmbeddedTags(opened).exif
    let isKnown: Bool = status == FV_RAW_OK
    orientation = Orientation(
      exif: isKnown ? Int(header.orientation) : Int(exif?.number(.orientation) ?? 1))
    let stored = PixelSize(width: Int(header.width), height: Int(header.height))
    let sensor: PixelSize? = isKnown ? orientation.turn(stored) : nil
    let found: (any RasterReader)? = RawPreview(
      orientation: orientation, isAdobeRGB: header.is_adobe_rgb || exif?.isAdobeRGB == true,
      sensorSize: sensor
    ).best(of: header.preview, in: file)
    guard let sensor else {
      guard let found else { throw Self.error(for: status) }
      (preview, info) = (found, found.info)
      return
    }
    try Limits.check(sensor, isStreamed: false)
    let shape: PixelSize = found?.info.size ?? sensor
    let share: Double = max(
      Double(shape.width) / Double(sensor.width), Double(shape.height) / Double(sensor.height))
    let cropped: PixelSize = shape.scaled(by: 1 / share)
    let isSameShape: Bool = 50 * cropped.pixelCount >= 49 * sensor.pixelCount
    preview = isSameShape || max(shape.width, shape.height) >= Self.croppedSide ? found : nil
    let isEnough: Bool = preview != nil && share >= Self.fullShare
    info = PictureInfo(size: isEnough ? shape : isSameShape || preview == nil ? sensor : cropped)
    sensorSize = stored
  }

  func render(_ order: RenderOrder) throws(PictureError) -> Rendering {
    let plan: (region: PixelRect, whole: PixelSize) = try order.plan(for: info)
    let share: Double = if case .sheet = order { 1 } else { Self.softShare }
    if let preview, Double(preview.info.size.width) >= share * Double(plan.whole.width) {
      do {
        return Rendering(info: info, bitmap: try preview.render(plan.region, of: plan.whole))
      } catch {
        guard sensorSize != nil else { throw error }
        self.preview = nil
      }
    }
    return Rendering(info: info, bitmap: try render(plan.region, of: plan.whole))
  }

  /// From the sensor, or else from the preview, however small that is.
  func render(_ region: PixelRect, of whole: PixelSize) throws(PictureError) -> Bitmap {
    do throws(PictureError) {
      try develop(halved: 2 * whole.width <= info.size.width + 1)
    } catch {
      guard preview != nil else { throw error }
      sensorSize = nil
    }
    guard let source: any RasterReader = developed ?? preview else { throw .damaged }
    let bitmap: Bitmap = try source.render(region, of: whole)
    if developed != nil { tone?.apply(to: bitmap) }
    return bitmap
  }

  private func develop(halved: Bool) throws(PictureError) {
    guard let sensorSize, developed == nil || (!halved && developed?.info.size != info.size)
    else { return }
    developed = nil
    var picture = fv_raw_picture()
    let status: fv_raw_status = fv_raw_develop(
      file.bytes.baseAddress, file.bytes.count, halved, &picture)
    guard status == FV_RAW_OK else { throw Self.error(for: status) }
    developed = RawPixels(
      picture,
      middle: orientation.turn(info.size).scaled(
        by: Double(picture.width) / Double(sensorSize.width)),
      orientation: orientation, colourSpace: .sRGB)
    guard tone == nil, let developed, let preview else { return }
    let sample: (region: PixelRect, whole: PixelSize) = try RenderOrder.thumbnail(
      side: ToneMatch.sampleSide
    ).plan(for: info)
    tone = try? ToneMatch(
      from: developed.render(sample.region, of: sample.whole),
      to: preview.render(sample.region, of: sample.whole))
  }

  private static func error(for status: fv_raw_status) -> PictureError {
    status == FV_RAW_UNSUPPORTED
      ? .unknownCamera : status == FV_RAW_INCOMPLETE ? .incomplete : .damaged
  }
}
