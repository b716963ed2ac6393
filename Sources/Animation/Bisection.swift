/// The point between `low` and `high` at which `holds` turns from true to false.
func crossing(between low: Double, and high: Double, holds: (Double) -> Bool) -> Double {
  var (low, high): (Double, Double) = (low, high)
  for _ in 0..<Double.significandBitCount {
    let middle: Double = (low + high) / 2
    if holds(middle) { low = middle } else { high = middle }
  }
  return (low + high) / 2
}

/// The positive point at which `holds` turns false, searched for by doubling `guess`.
func crossing(startingAt guess: Double, holds: (Double) -> Bool) -> Double {
  var high: Double = guess
  while high.isFinite && holds(high) { high *= 2 }
  return crossing(between: 0, and: high, holds: holds)
}
