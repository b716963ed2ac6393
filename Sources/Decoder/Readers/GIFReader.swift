import CCodecs
import Imaging
import Posix

/// A GIF, composed as browsers do: on a clear canvas, with each image as a frame.
final class GIFReader: AnimatedReader {
  private static let disposalClears: Int32 = 2
  private static let disposalRestores: Int32 = 3

  let info: PictureInfo
  let orientation: Orientation = .upright
  let colourSpace: ColourSpace = .sRGB
  let hasAlpha: Bool = true
  var frame: Int = 0
  private let file: OpenFile
  private let canvas: Bitmap
  private var stream: GIFStream
  /// The frame that the canvas shows.
  private var drawnFrame: Int = -1
  /// What must be put back, and where, before the next frame is drawn.
  private var disposal: (patch: Bitmap, area: PixelRect)?

  init(_ file: OpenFile) throws(PictureError) {
    let survey = try GIFStream(file)
    var size: PixelSize = survey.screen
    var delays: [Double] = []
    var repeatCount: Int = -1
    while let image = try survey.next() {
      try survey.skip()
      // Some writers give a screen that is smaller than their first image, or has no size.
      if delays.isEmpty, image.area.x == 0, image.area.y == 0 {
        size.width = max(size.width, Int(image.area.width))
        size.height = max(size.height, Int(image.area.height))
      }
      delays.append(Double(image.delay_centiseconds) / 100)
      repeatCount = Int(image.repeat_count)
    }
    guard !delays.isEmpty else { throw .damaged }
    try Limits.check(size, isStreamed: false)
    info = PictureInfo(
      size: size, statedDelays: delays, playCount: repeatCount == 0 ? nil : max(1, repeatCount + 1))
    self.file = file
    canvas = try .allocate(size, isOpaque: false)
    stream = try GIFStream(file)
  }

  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    if frame < drawnFrame {
      stream = try GIFStream(file)
      drawnFrame = -1
      disposal = (try .allocate(canvas.size, isOpaque: false), PixelRect(canvas.size))
    }
    while drawnFrame < frame { try drawNextFrame() }
    resampler.push(all: canvas.pixels, bytesPerRow: canvas.bytesPerRow, layout: FV_LAYOUT_NATIVE)
  }

  private func drawNextFrame() throws(PictureError) {
    if let last = disposal {
      canvas.paste(last.patch, x: last.area.x, y: last.area.y)
    }
    guard let image = try stream.next() else { throw .damaged }
    let area: PixelRect = PixelRect(image.area).intersection(PixelRect(canvas.size))
    switch image.disposal {
    case Self.disposalClears where !area.isEmpty:
      disposal = (try .allocate(area.size, isOpaque: false), area)
    case Self.disposalRestores where !area.isEmpty:
      disposal = (try canvas.cropped(to: area), area)
    default:
      disposal = nil
    }
    try stream.draw(on: canvas)
    drawnFrame += 1
  }
}
