import Media

/// A PNG, WebP, TIFF or JPEG XL.
final class VipsReader: AnimatedReader {
  /// libvips stacks frames into one picture, which must stay under ten million rows.
  private static let stackRowLimit: Int = 9_000_000

  let info: PictureInfo
  let orientation: Orientation
  let colourSpace: ColourSpace
  let hasAlpha: Bool
  var frame: Int = 0
  private let file: OpenFile
  private let loader: String
  private var stream: VipsStream?

  init(_ file: OpenFile, loader: String) throws(PictureError) {
    let stream: VipsStream = try VipsStream(file, loader: loader, frames: 0..<1)
    try Limits.check(stream.size, isStreamed: !stream.isBuffered)
    info = PictureInfo(
      size: stream.orientation.turn(stream.size),
      statedDelays: stream.delayMilliseconds.map { Double($0) / 1000 }, playCount: stream.playCount)
    self.file = file
    self.loader = loader
    self.stream = stream
    orientation = stream.orientation
    colourSpace = stream.colourSpace
    hasAlpha = stream.hasAlpha
  }

  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    let stream: VipsStream = try streamBeforeFrame()
    self.stream = frame + 1 < stream.frames.upperBound ? stream : nil
    try stream.feed(resampler, frame: frame)
  }

  private func streamBeforeFrame() throws(PictureError) -> VipsStream {
    if let stream: VipsStream = stream, stream.nextFrame <= frame, stream.frames.contains(frame) {
      return stream
    }
    stream = nil
    let size: PixelSize = orientation.turn(info.size)
    let end: Int = min(max(1, info.frameDelays.count), frame + Self.stackRowLimit / size.height)
    let fresh: VipsStream = try VipsStream(file, loader: loader, frames: frame..<end)
    guard fresh.size == size else { throw .damaged }
    return fresh
  }
}
