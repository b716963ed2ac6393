public struct Size: Hashable, Sendable {
  public static let zero: Size = Size(width: 0, height: 0)

  public var width: Double
  public var height: Double

  @inlinable public init(width: Double, height: Double) {
    self.width = width
    self.height = height
  }

  @inlinable public var isEmpty: Bool { !(width > 0 && height > 0) }

  /// The largest size of this shape inside `box`; zero if this is empty.
  @inlinable public func fitting(_ box: Size) -> Size {
    isEmpty ? .zero : self * min(box.width / width, box.height / height)
  }

  /// The smallest size of this shape that covers `box`; zero if this is empty.
  @inlinable public func filling(_ box: Size) -> Size {
    isEmpty ? .zero : self * max(box.width / width, box.height / height)
  }

  @inlinable public static func * (size: Size, factor: Double) -> Size {
    Size(width: size.width * factor, height: size.height * factor)
  }
}
