/// Which pixels of a picture are wanted. All sizes are in pixels, after orientation.
package enum Rendition: Hashable, Sendable {
  /// Pixels on a tile's side, before its border.
  package static let tileSide: Int = 512

  /// The small copy that the file carries: a stand-in, which may be stale or missing.
  case preview
  /// The whole picture, with its shorter side at most `side`.
  case thumbnail(side: Int)
  /// The whole picture, fitted inside a box.
  case fitted(PixelSize)
  /// A square of the picture at 1 / 2^level of its size, rounded up, with a border of one pixel
  /// on every side so that neighbours meet without a seam. The border repeats the picture's
  /// edge where there is no neighbour. Only scalable pictures have levels below 0.
  case tile(level: Int, column: Int, row: Int)
  /// One frame of an animation, fitted inside a box.
  case frame(Int, PixelSize)
}

/// What is known of a picture apart from its pixels.
package struct PictureInfo: Equatable, Sendable {
  /// As displayed, after orientation.
  package var size: PixelSize
  /// True for vector art, which is drawn at whatever size is asked. Others are never enlarged.
  package var isScalable: Bool = false
  /// Seconds that each frame shows; empty for a still picture.
  package var frameDelays: [Double] = []
  /// How often an animation plays; nil is for ever.
  package var playCount: Int?
  /// Of a video, in microseconds.
  package var duration: Int?
  package var hasSound: Bool = false
  /// Whether the file of a still picture has a clip in it too.
  package var holdsClip: Bool = false
  package var fileByteCount: Int?
  /// Seconds since 1970.
  package var modificationTime: Int?

  package init(
    size: PixelSize, isScalable: Bool = false, frameDelays: [Double] = [], playCount: Int? = nil
  ) {
    self.size = size
    self.isScalable = isScalable
    self.frameDelays = frameDelays
    self.playCount = playCount
  }
}

package struct Picture: Sendable {
  package var info: PictureInfo
  /// The rendition, then its halvings down to about 32 pixels, which keep it from shimmering when
  /// drawn small. Tiles and frames have no halvings. Empty for a file that has no preview.
  package var levels: [Bitmap]

  package init(info: PictureInfo, levels: [Bitmap]) {
    self.info = info
    self.levels = levels
  }
}
