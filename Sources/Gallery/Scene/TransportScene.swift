import Layout
import Model

/// A video's bar, apart from its two buttons.
struct TransportScene {
  let bar: TransportBar
  let transport: Transport
  let theme: Theme

  func drawables(opacity: Double) -> [Drawable] {
    let ink: Color = theme.text.opacity(opacity)
    let isHeld: Bool = transport.cue.isScrubbing
    let line = Rect(
      center: bar.track.center, size: Size(width: bar.track.width, height: isHeld ? 6 : 4))
    let played = Rect(
      x: line.x, y: line.y, width: line.width * transport.fraction, height: line.height)
    let side: Double = isHeld ? 20 : 14
    let knob = Rect(
      center: Point(x: played.maxX, y: line.center.y), size: Size(width: side, height: side))
    let length: String = transport.duration?.durationText ?? ""
    return [
      .fill(Shape(capsule: bar.frame), theme.surface.opacity(opacity)),
      .fill(Shape(capsule: line), ink.opacity(0.28)), .fill(Shape(capsule: played), ink),
      .fill(Shape(capsule: knob), ink),
      .label(
        Label(
          transport.fraction == 1 ? length : transport.cue.position.clockText, .badge, ink,
          in: bar.time, isCentered: true)),
      .label(Label(length, .badge, ink.opacity(0.7), in: bar.length, isCentered: true)),
    ]
  }
}
