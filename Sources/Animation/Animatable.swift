/// A value that can move: it can be added, subtracted and scaled.
///
/// `Double` and the SIMD vectors of `Double` conform.
public protocol Animatable: Sendable {
  static var zero: Self { get }
  static func + (left: Self, right: Self) -> Self
  static func - (left: Self, right: Self) -> Self
  static func * (value: Self, factor: Double) -> Self

  /// How far this is from zero, in the units of a settling tolerance.
  var distanceFromZero: Double { get }
}

extension Double: Animatable {
  public var distanceFromZero: Double { magnitude }
}

extension Animatable where Self: SIMD, Scalar == Double {
  public var distanceFromZero: Double { Swift.max(self.max(), -self.min()) }
}

extension SIMD2: Animatable where Scalar == Double {}
extension SIMD3: Animatable where Scalar == Double {}
extension SIMD4: Animatable where Scalar == Double {}
extension SIMD8: Animatable where Scalar == Double {}
