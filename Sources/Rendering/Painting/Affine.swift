import Gallery
import Layout

/// A linear map and a shift: where the two unit vectors and the origin end up.
struct Affine {
  var xAxis: Point = Point(x: 1, y: 0)
  var yAxis: Point = Point(x: 0, y: 1)
  var origin: Point = .zero

  func callAsFunction(_ point: Point) -> Point { origin + xAxis * point.x + yAxis * point.y }

  /// This map, applied after `inner`.
  func after(_ inner: Affine) -> Affine {
    Affine(
      xAxis: xAxis * inner.xAxis.x + yAxis * inner.xAxis.y,
      yAxis: xAxis * inner.yAxis.x + yAxis * inner.yAxis.y, origin: self(inner.origin))
  }

  /// Nil if it flattens the plane.
  var inverse: Affine? {
    let determinant: Double = xAxis.cross(yAxis)
    guard abs(determinant) > 1e-12, determinant.isFinite else { return nil }
    var inverse = Affine(
      xAxis: Point(x: yAxis.y, y: -xAxis.y) * (1 / determinant),
      yAxis: Point(x: -yAxis.x, y: xAxis.x) * (1 / determinant))
    inverse.origin = inverse(origin * -1)
    return inverse
  }

  /// The most that it stretches either axis.
  var magnification: Double { max(xAxis.length, yAxis.length) }

  /// True when it only scales both axes alike, and shifts.
  var isUniform: Bool { xAxis.y == 0 && yAxis.x == 0 && abs(xAxis.x - yAxis.y) < 1e-9 }
}

extension Affine {
  init(scale: Double) { self.init(xAxis: Point(x: scale, y: 0), yAxis: Point(x: 0, y: scale)) }

  /// Stretches what has `size`, at the origin, onto `frame`.
  init(stretching size: Size, onto frame: Rect) {
    self.init(
      xAxis: Point(x: frame.width / size.width, y: 0),
      yAxis: Point(x: 0, y: frame.height / size.height), origin: frame.origin)
  }

  /// The turn of a shape about its centre.
  init(turning shape: Shape) {
    self.init()
    guard shape.angle != 0 else { return }
    xAxis = xAxis.rotated(by: shape.angle)
    // Whole quarters are exact, so that pixels can still meet pixels.
    if min(abs(xAxis.x), abs(xAxis.y)) < 1e-9 {
      xAxis = Point(x: xAxis.x.rounded(), y: xAxis.y.rounded())
    }
    yAxis = Point(x: -xAxis.y, y: xAxis.x)
    origin = shape.frame.center - self(shape.frame.center)
  }
}

extension Point {
  /// Positive when `other` lies clockwise of this, with y pointing down.
  func cross(_ other: Point) -> Double { x * other.y - y * other.x }
}
