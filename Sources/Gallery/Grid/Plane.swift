import Layout

/// One level as it lies in the window.
struct Plane {
  var level: Level
  /// Where the top left of the content is, in the window.
  var origin: Point
  var scale: Double = 1
  var window: Size

  /// Content coordinates into the window's.
  func place(_ frame: Rect) -> Rect {
    Rect(origin: origin + frame.origin * scale, size: frame.size * scale)
  }

  /// What lies at a point of the window.
  func content(at point: Point) -> Point { (point - origin) * (1 / scale) }

  func frame(of index: Int) -> Rect { place(level.frame(of: index)) }

  /// The cells within `margin` points of the window's top and bottom.
  func indices(margin: Double = 0) -> Range<Int> {
    level.indices(
      from: (-margin - origin.y) / scale, to: (window.height + margin - origin.y) / scale)
  }

  /// Where the plane is narrower than the window, or off to one side, each row goes on with the
  /// cells that come before and after it. These are their frames.
  var overhang: [(index: Int, frame: Rect)] {
    let reach: Rect = place(Rect(x: 0, y: 0, width: level.grid.width, height: 0))
    let seen: Range<Int> = indices()
    guard reach.x > 0 || reach.maxX < window.width, !level.isWall else { return [] }
    let starts: [Int] = level.rowStarts(among: seen)
    let spacing: Double = level.grid.spacing * scale
    var cells: [(index: Int, frame: Rect)] = []
    for (first, end) in zip(starts, starts.dropFirst() + [seen.upperBound]) {
      let section: Range<Int> = level.section(of: first)
      var (left, right) = (frame(of: first), frame(of: end - 1))
      for index in (section.lowerBound..<first).reversed() {
        guard left.x - spacing > 0 else { break }
        left.width = level.frame(of: index).size.width(atHeight: left.height)
        left.x -= left.width + spacing
        cells.append((index, left))
      }
      for index in end..<section.upperBound {
        guard right.maxX + spacing < window.width else { break }
        right.x = right.maxX + spacing
        right.width = level.frame(of: index).size.width(atHeight: right.height)
        cells.append((index, right))
      }
    }
    return cells
  }
}

extension Size {
  /// The width that this shape has at another height.
  fileprivate func width(atHeight other: Double) -> Double { width * other / height }
}
