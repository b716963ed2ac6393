import Layout

enum Button {
  case back, close, fullscreen, retry

  /// Points on the side of a round button, which is the least that a finger needs.
  static let side: Double = 44

  func frame(in window: Size) -> Rect {
    let square: Size = Size(width: Self.side, height: Self.side)
    switch self {
    case .back: return Rect(origin: Point(x: 6, y: 6), size: square)
    case .fullscreen:
      return Rect(origin: Point(x: window.width - Self.side - 6, y: 6), size: square)
    case .close: return Rect(origin: Point(x: window.width - Self.side - 10, y: 10), size: square)
    case .retry:
      return Rect(
        center: Point(x: window.width / 2, y: window.height / 2 + 96),
        size: Size(width: 120, height: Self.side))
    }
  }

  var command: Command {
    switch self {
    case .back, .close: .back
    case .fullscreen: .fullscreen
    case .retry: .retry
    }
  }
}
