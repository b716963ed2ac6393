import Decoding
import Imaging

/// A reader for a format with frames. Frames that are asked for in order are each decoded once.
protocol AnimatedReader: AnyObject, RasterReader {
  /// The frame that `render` draws.
  var frame: Int { get set }
}

extension PictureInfo {
  /// Browsers play a delay this short, or shorter, as the stand-in, and files rely on that.
  private static let ignoredDelaySeconds: Double = 0.0105
  private static let standInDelaySeconds: Double = 0.1
  private static let longestDelaySeconds: Double = Double(Limits.frameSeconds)

  /// A file with a single frame is a still picture.
  init(size: PixelSize, statedDelays: [Double], playCount: Int?) {
    self.init(size: size)
    guard statedDelays.count > 1 else { return }
    self.playCount = playCount
    frameDelays = statedDelays.map {
      $0 > Self.ignoredDelaySeconds ? min($0, Self.longestDelaySeconds) : Self.standInDelaySeconds
    }
  }
}
