import Layout

/// Two pictures that share the window: side by side in a wide one, and one above the other in a tall.
struct PairLayout {
  /// Points between the two.
  private static let gutter: Double = 6
  /// A picture is enlarged this much at most to fill its half, which crops a sixth of it.
  static let enlargement: Double = 1.2

  let window: Rect

  private var isWide: Bool { window.width >= window.height }

  /// Whether a picture of this size lies across the window, and so leaves room for another.
  func suits(_ size: Size) -> Bool {
    isWide ? size.width < 0.95 * size.height : size.height < 0.95 * size.width
  }

  func half(isSecond: Bool) -> Rect {
    var half: Rect = window
    if isWide { half.width /= 2 } else { half.height /= 2 }
    return half.offset(
      by: isSecond ? Point(x: window.width - half.width, y: window.height - half.height) : .zero)
  }

  /// What shows of a picture. It touches the gutter, so that any room left over is at the outside.
  func frame(of size: Size, isSecond: Bool) -> Rect {
    let axis: Point = isWide ? Point(x: 1, y: 0) : Point(x: 0, y: 1)
    var room: Size = half(isSecond: false).size
    room = Size(
      width: room.width - axis.x * Self.gutter / 2, height: room.height - axis.y * Self.gutter / 2)
    let whole: Size = size.fitting(room) * Self.enlargement
    let shown = Size(width: min(whole.width, room.width), height: min(whole.height, room.height))
    let distance: Double = ((isWide ? shown.width : shown.height) + Self.gutter) / 2
    return Rect(center: window.center + axis * (isSecond ? distance : -distance), size: shown)
  }
}
