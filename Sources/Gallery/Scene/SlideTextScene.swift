import Glibc
import Layout
import Model

/// Captions and the clock. Each lies on a dark plate, which keeps white text legible on snow.
struct SlideTextScene {
  /// On a white picture, this gives a contrast of 5.7 to 1.
  private static let plate: Color = Color.black.opacity(0.6)

  let window: Rect
  let now: LocalTime?
  let measure: TextMeasure

  /// Points, of the usual text. A frame is read from across a room, so it grows with the window.
  private var unit: Double {
    (min(window.width, window.height) / 36).clamped(to: 13...72).rounded()
  }

  /// Up to a line's height each way, and a few points a minute, so that nothing burns in. The two
  /// periods, in minutes, have no common factor, so it goes all over that square.
  private var drift: Point {
    let minute = Double(now.map { $0.day * 1440 + $0.minuteOfDay } ?? 0)
    return Point(
      x: (sin(minute * 2 * .pi / 37) * unit * 0.7).rounded(),
      y: (cos(minute * 2 * .pi / 53) * unit * 0.7).rounded())
  }

  private func room(in area: Rect) -> Rect {
    area.inset(by: (1.3 * unit).rounded()).offset(by: drift)
  }

  /// At the foot of `area`. The first text stands out.
  func captions(_ texts: [String], in area: Rect, opacity: Double) -> [Drawable] {
    guard !texts.isEmpty, opacity > 0 else { return [] }
    let room: Rect = room(in: area)
    let styles: [TextStyle] = texts.indices.map {
      $0 == 0
        ? TextStyle(size: unit, weight: .semibold)
        : TextStyle(size: (0.82 * unit).rounded(), weight: .regular)
    }
    return block(Array(zip(texts, styles)), width: room.width, opacity: opacity) {
      Point(x: room.x, y: room.maxY - $0.height)
    }
  }

  /// At the top right, where no caption reaches.
  func clock(_ text: String, opacity: Double) -> [Drawable] {
    let room: Rect = room(in: window)
    return block(
      [(text, TextStyle(size: 2 * unit, weight: .semibold))], width: room.width, opacity: opacity
    ) {
      Point(x: room.maxX - $0.width, y: room.y)
    }
  }

  /// `corner` places a plate of some size. A text takes two lines at most.
  private func block(
    _ texts: [(String, TextStyle)], width: Double, opacity: Double, corner: (Size) -> Point
  )
    -> [Drawable]
  {
    let padding = Point(x: (0.65 * unit).rounded(), y: (0.35 * unit).rounded())
    let limit: Double = max(unit, width - 2 * padding.x)
    let sizes: [Size] = texts.map { text, style in
      let size: Size = measure(text, style, limit)
      return Size(
        width: size.width, height: min(size.height, 2 * measure("0", style, limit).height))
    }
    let whole = Size(
      width: (sizes.map(\.width).max() ?? 0) + 2 * padding.x,
      height: sizes.reduce(2 * padding.y) { $0 + $1.height })
    let plate = Rect(origin: corner(whole), size: whole)
    var y: Double = plate.y + padding.y
    return [.fill(Shape(plate, radius: 0.5 * unit), Self.plate.opacity(opacity))]
      + zip(texts, sizes).map { text, size in
        defer { y += size.height }
        // The point to spare keeps the text from wrapping anew.
        let frame = Rect(
          x: plate.x + padding.x, y: y, width: min(limit, whole.width - 2 * padding.x + 1),
          height: size.height)
        return .label(
          Label(text.0, text.1, Color.white.opacity(opacity), in: frame, maximumLines: 2))
      }
  }
}
