import CCodecs
import Decoding
import Imaging
import Posix

/// A GIF, composed as browsers do: on a clear canvas, with each image as a frame.
final class GIFReader: AnimatedReader {
  private static let disposals: [Int32: FrameDisposal] = [2: .clear, 3: .restore]

  let info: PictureInfo
  let orientation: Orientation = .upright
  let colourSpace: ColourSpace = .sRGB
  let hasAlpha: Bool = true
  var frame: Int = 0
  private let file: OpenFile
  private var canvas: FrameCanvas
  private var stream: GIFStream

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
    canvas = try FrameCanvas(size: size)
    stream = try GIFStream(file)
  }

  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    if frame < canvas.frame {
      stream = try GIFStream(file)
      canvas.rewind()
    }
    while canvas.frame < frame {
      guard let image = try stream.next() else { throw .damaged }
      try canvas.advance(
        area: PixelRect(image.area), disposal: Self.disposals[image.disposal] ?? .keep)
      try stream.draw(on: canvas.bitmap)
    }
    resampler.push(canvas.bitmap)
  }
}
