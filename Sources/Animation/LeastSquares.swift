struct TimedSample {
  var time: Double
  var position: SIMD2<Double>
}

/// The slope at time 0 of the least-squares parabola through `samples`, or of the line through two.
///
/// It projects onto polynomials that are orthogonal over the sample times, which needs no matrix.
func slopeAtZero(of samples: [TimedSample]) -> SIMD2<Double> {
  guard samples.count > 1 else { return .zero }
  let count = Double(samples.count)
  let mean: Double = samples.reduce(0) { $0 + $1.time } / count
  let centred: [Double] = samples.map { $0.time - mean }
  let spread: Double = centred.reduce(0) { $0 + $1 * $1 }
  guard spread > 0 else { return .zero }

  func coefficient(of basis: [Double]) -> SIMD2<Double> {
    var sum: SIMD2<Double> = .zero
    var norm: Double = 0
    for (sample, weight) in zip(samples, basis) {
      sum += (sample.position - samples[0].position) * weight
      norm += weight * weight
    }
    return norm > 0 ? sum / norm : .zero
  }

  let linear: SIMD2<Double> = coefficient(of: centred)
  guard samples.count > 2 else { return linear }
  let skew: Double = centred.reduce(0) { $0 + $1 * $1 * $1 } / spread
  let quadratic: SIMD2<Double> = coefficient(of: centred.map { $0 * ($0 - skew) - spread / count })
  return linear + quadratic * (-2 * mean - skew)
}
