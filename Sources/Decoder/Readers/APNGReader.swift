import Decoding
import Imaging
import Posix

/// An animated PNG.
final class APNGReader: AnimatedReader {
  let info: PictureInfo
  let orientation: Orientation
  let colourSpace: ColourSpace
  let hasAlpha: Bool = true
  var frame: Int = 0
  private let animation: AnimatedPNG
  private var canvas: FrameCanvas

  init(_ animation: AnimatedPNG, in file: OpenFile) throws(PictureError) {
    try Limits.check(animation.size, isStreamed: false)
    let header = try VipsReader(file, loader: "pngload_source")
    self.animation = animation
    orientation = header.orientation
    colourSpace = header.embeddedColourSpace
    info = PictureInfo(
      size: orientation.turn(animation.size), statedDelays: animation.frames.map(\.seconds),
      playCount: animation.playCount)
    canvas = try FrameCanvas(size: animation.size)
    try paint()
  }

  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    try paint()
    resampler.push(canvas.bitmap)
  }

  private func paint() throws(PictureError) {
    if frame < canvas.frame { canvas.rewind() }
    while canvas.frame < frame {
      let next: AnimatedPNG.Frame = animation.frames[canvas.frame + 1]
      let patch: Bitmap = try BitmapReader(png: animation.png(of: next)).bitmap
      guard patch.size == next.area.size else { throw .damaged }
      try canvas.advance(area: next.area, disposal: next.disposal)
      canvas.bitmap.paste(patch, x: next.area.x, y: next.area.y, blends: next.blends)
    }
  }
}
