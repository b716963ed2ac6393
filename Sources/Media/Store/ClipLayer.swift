import Imaging

/// A clip's frame, which lies over its poster or its still, and fades to and from that.
package struct ClipLayer {
  /// In seconds. A flight home is long enough for the fade to end before it lands.
  private static let fadeInDuration: Double = 0.2
  private static let fadeOutDuration: Double = 0.3

  package var bitmap: Bitmap
  /// From 0 to 1, before easing.
  private var level: Double
  var isLeaving: Bool = false

  /// A video's first frame is its poster, and needs no fade.
  init(_ bitmap: Bitmap, fadesIn: Bool) {
    self.bitmap = bitmap
    level = fadesIn ? 0 : 1
  }

  package var opacity: Double { level * level * (3 - 2 * level) }
  var isFading: Bool { isLeaving || level < 1 }

  /// Nil once it has gone.
  func advanced(by seconds: Double) -> ClipLayer? {
    var later: ClipLayer = self
    later.level =
      isLeaving
      ? level - seconds / Self.fadeOutDuration : min(1, level + seconds / Self.fadeInDuration)
    return isLeaving && later.level <= 0 ? nil : later
  }
}
