import Layout

/// Where a video's controls lie: play, the time, the track, the length and mute, in one capsule.
struct TransportBar {
  /// In points.
  private static let widest: Double = 680
  private static let margin: Double = 12

  let frame: Rect
  /// Of each of the two times.
  private let timeWidth: Double

  init(window: Size, bottom: Double, duration: Double) {
    let width: Double = min(Self.widest, window.width - 2 * Self.margin)
    frame = Rect(
      x: (window.width - width) / 2, y: bottom - Button.side, width: width, height: Button.side)
    timeWidth = 8 + 8 * Double(duration.durationText.utf8.count)
  }

  var play: Rect { part(x: frame.x + 2, width: Button.side) }
  var mute: Rect { part(x: frame.maxX - 2 - Button.side, width: Button.side) }
  var time: Rect { part(x: play.maxX - 4, width: timeWidth) }
  var length: Rect { part(x: mute.x + 4 - timeWidth, width: timeWidth) }

  /// As high as the whole bar, for the finger.
  var track: Rect { part(x: time.maxX + 10, width: max(1, length.x - time.maxX - 20)) }

  func fraction(atX x: Double) -> Double { (x - track.x) / track.width }

  private func part(x: Double, width: Double) -> Rect {
    Rect(x: x, y: frame.y, width: width, height: frame.height)
  }
}
