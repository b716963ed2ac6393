/// An upright rectangle, given by its top left corner and its size.
public struct Rect: Hashable, Sendable {
  public var x: Double
  public var y: Double
  public var width: Double
  public var height: Double

  @inlinable public init(x: Double, y: Double, width: Double, height: Double) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  @inlinable public init(origin: Point = .zero, size: Size) {
    self.init(x: origin.x, y: origin.y, width: size.width, height: size.height)
  }

  @inlinable public init(center: Point, size: Size) {
    self.init(origin: center - Point(x: size.width / 2, y: size.height / 2), size: size)
  }

  @inlinable public var origin: Point { Point(x: x, y: y) }
  @inlinable public var size: Size { Size(width: width, height: height) }
  @inlinable public var center: Point { Point(x: x + width / 2, y: y + height / 2) }
  @inlinable public var maxX: Double { x + width }
  @inlinable public var maxY: Double { y + height }

  /// The top and left edges are inside, and the other two are not.
  @inlinable public func contains(_ point: Point) -> Bool {
    point.x >= x && point.x < maxX && point.y >= y && point.y < maxY
  }

  /// The area that both cover, or nil if there is none.
  @inlinable public func intersection(_ other: Rect) -> Rect? {
    let (left, top): (Double, Double) = (max(x, other.x), max(y, other.y))
    let shared = Rect(
      x: left, y: top, width: min(maxX, other.maxX) - left, height: min(maxY, other.maxY) - top)
    return shared.size.isEmpty ? nil : shared
  }

  @inlinable public func offset(by distance: Point) -> Rect {
    Rect(origin: origin + distance, size: size)
  }

  /// Shrunk on every side, but never below nothing. A negative amount grows it.
  @inlinable public func inset(by amount: Double) -> Rect {
    Rect(
      center: center,
      size: Size(width: max(0, width - 2 * amount), height: max(0, height - 2 * amount)))
  }

  /// Scaled so that `anchor` stays where it is.
  @inlinable public func scaled(by factor: Double, about anchor: Point) -> Rect {
    Rect(origin: anchor + (origin - anchor) * factor, size: size * factor)
  }

  /// The largest centred rectangle of the given shape inside this one.
  @inlinable public func fit(_ shape: Size) -> Rect {
    Rect(center: center, size: shape.fitting(size))
  }

  /// The smallest centred rectangle of the given shape that covers this one.
  @inlinable public func fill(_ shape: Size) -> Rect {
    Rect(center: center, size: shape.filling(size))
  }
}
