import Animation
import Glibc

extension ClosedRange<Double> {
  /// A positive scale as a pinch shows it: true within this range, and ever stiffer outside.
  func resisting(_ scale: Double) -> Double {
    let inside: Double = scale.clamped(to: self)
    return inside * exp(RubberBand(length: 0.7).shown(forPull: log(scale / inside)))
  }

  func including(_ value: Double) -> ClosedRange<Double> {
    Swift.min(lowerBound, value)...Swift.max(upperBound, value)
  }
}
