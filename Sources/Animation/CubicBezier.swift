/// An easing curve from (0, 0) to (1, 1), given by its two control points as in CSS.
///
///     let progress = CubicBezier.easeInOut.value(at: elapsed / duration)
public struct CubicBezier: Hashable, Sendable {
  public static let linear: CubicBezier = CubicBezier(1 / 3, 1 / 3, 2 / 3, 2 / 3)
  public static let easeIn: CubicBezier = CubicBezier(0.42, 0, 1, 1)
  public static let easeOut: CubicBezier = CubicBezier(0, 0, 0.58, 1)
  public static let easeInOut: CubicBezier = CubicBezier(0.42, 0, 0.58, 1)

  private let x: Axis
  private let y: Axis

  /// `x1` and `x2` are limited to 0...1, so that time runs forwards.
  public init(_ x1: Double, _ y1: Double, _ x2: Double, _ y2: Double) {
    x = Axis(first: min(max(x1, 0), 1), second: min(max(x2, 0), 1))
    y = Axis(first: y1, second: y2)
  }

  /// Progress at a fraction of the duration: 0 before the start and 1 after the end.
  public func value(at fraction: Double) -> Double {
    if fraction <= 0 { return 0 }
    return fraction >= 1 ? 1 : y.value(at: parameter(at: fraction))
  }

  /// Progress per unit of `fraction`; 0 outside 0...1.
  public func slope(at fraction: Double) -> Double {
    guard (0...1).contains(fraction) else { return 0 }
    // Both derivatives vanish at an end that has a control point on it.
    let parameter: Double = min(max(parameter(at: fraction), 1e-9), 1 - 1e-9)
    return y.derivative(at: parameter) / max(x.derivative(at: parameter), 1e-12)
  }

  private func parameter(at fraction: Double) -> Double {
    crossing(between: 0, and: 1) { x.value(at: $0) < fraction }
  }

  private struct Axis: Hashable {
    var first: Double
    var second: Double

    func value(at t: Double) -> Double {
      let rest: Double = 1 - t
      return 3 * rest * t * (rest * first + t * second) + t * t * t
    }

    func derivative(at t: Double) -> Double {
      let rest: Double = 1 - t
      let middle: Double = 2 * rest * t * (second - first)
      return 3 * (rest * rest * first + middle + t * t * (1 - second))
    }
  }
}
