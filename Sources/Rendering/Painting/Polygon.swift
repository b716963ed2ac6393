import Gallery
import Layout

/// A convex outline in pixels, clockwise. Every shape that a painter sees is one.
package struct Polygon {
  /// Pixels within which two corners are taken for one.
  private static let closeness: Double = 0.01

  private(set) var corners: [Point]

  init(_ frame: Rect, radius: Double = 0, transform: Affine = Affine()) {
    let radius: Double = min(radius, frame.width / 2, frame.height / 2)
    let core: Rect = radius > 0 ? frame.inset(by: radius) : frame
    let centers: [Point] = [
      core.origin, Point(x: core.maxX, y: core.y), Point(x: core.maxX, y: core.maxY),
      Point(x: core.x, y: core.maxY),
    ]
    guard radius * transform.magnification > 0.25 else {
      corners = centers.map { transform($0) }
      return
    }
    // Enough chords to stay within a tenth of a pixel of the arc.
    let chords: Int = Int(min(24, 1.8 * (radius * transform.magnification).squareRoot())) + 1
    corners = []
    for (quarter, center) in centers.enumerated() {
      for step in 0...chords {
        let angle: Double = (Double(quarter) + Double(step) / Double(chords)) * .pi / 2
        append(transform(center + Point(x: -radius, y: 0).rotated(by: angle)))
      }
    }
    close()
  }

  var isEmpty: Bool { corners.count < 3 }

  /// Nil unless it is one.
  var uprightRectangle: Rect? {
    guard corners.count == 4 else { return nil }
    let isUpright: Bool = corners.indices.allSatisfy {
      let edge: Point = corners[($0 + 1) % 4] - corners[$0]
      return min(abs(edge.x), abs(edge.y)) < 1e-6
    }
    return isUpright ? bounds() : nil
  }

  /// The smallest upright rectangle around its corners after `transform`.
  func bounds(after transform: Affine = Affine()) -> Rect {
    var low = Point(x: .infinity, y: .infinity)
    var high: Point = low * -1
    for corner in corners {
      let point: Point = transform(corner)
      low = Point(x: min(low.x, point.x), y: min(low.y, point.y))
      high = Point(x: max(high.x, point.x), y: max(high.y, point.y))
    }
    return Rect(x: low.x, y: low.y, width: high.x - low.x, height: high.y - low.y)
  }

  /// From its leftmost to its rightmost point between two heights; nil if it isn't there.
  func span(from top: Double, to bottom: Double) -> ClosedRange<Double>? {
    var (left, right): (Double, Double) = (.infinity, -.infinity)
    for (index, start) in corners.enumerated() {
      let end: Point = corners[(index + 1) % corners.count]
      guard max(start.y, end.y) >= top, min(start.y, end.y) <= bottom else { continue }
      for point in [start, end] {
        let y: Double = min(max(point.y, top), bottom)
        let x: Double =
          y == point.y ? point.x : start.x + (end.x - start.x) * (y - start.y) / (end.y - start.y)
        (left, right) = (min(left, x), max(right, x))
      }
    }
    return left <= right ? left...right : nil
  }

  /// The part that is inside `other`, found by cutting along each of its edges in turn.
  func clipped(to other: Polygon) -> Polygon {
    var result: Polygon = self
    guard var start = other.corners.last else { return other }
    for end in other.corners where !result.isEmpty {
      result.cut(keepingRightOf: start, along: end - start)
      start = end
    }
    return result
  }

  /// For each corner, the move that shifts both of its edges outwards by one pixel.
  var outwardSteps: [Point] {
    func normal(_ index: Int) -> Point {
      let edge: Point = corners[(index + 1) % corners.count] - corners[index]
      return edge.length > 0 ? Point(x: edge.y, y: -edge.x) * (1 / edge.length) : .zero
    }
    var before: Point = normal(corners.count - 1)
    return corners.indices.map { (index: Int) -> Point in
      let after: Point = normal(index)
      defer { before = after }
      // The floor keeps a sharp corner from growing a long spike.
      return (before + after) * (1 / max(0.5, 1 + before.x * after.x + before.y * after.y))
    }
  }

  private mutating func cut(keepingRightOf start: Point, along direction: Point) {
    func depth(_ point: Point) -> Double { direction.cross(point - start) }
    guard corners.contains(where: { depth($0) < -1e-6 }) else { return }
    let old: [Point] = corners
    var previous: Point = old[old.count - 1]
    corners = []
    for corner in old {
      let (before, now): (Double, Double) = (depth(previous), depth(corner))
      if (before < 0) != (now < 0) {
        append(previous + (corner - previous) * (before / (before - now)))
      }
      if now >= 0 { append(corner) }
      previous = corner
    }
    close()
  }

  private mutating func append(_ corner: Point) {
    if let last = corners.last, (corner - last).length < Self.closeness { return }
    corners.append(corner)
  }

  private mutating func close() {
    guard corners.count > 1, (corners[0] - corners[corners.count - 1]).length < Self.closeness
    else { return }
    corners.removeLast()
  }
}
