import Glibc

/// A smooth random curve, with about one rise or fall for each unit of its argument.
struct Noise {
  let seed: UInt64

  /// Scatters consecutive keys evenly over 0..<1, by the SplitMix64 mixer.
  static func hash(_ key: UInt64) -> Double {
    var bits: UInt64 = key &* 0x9E37_79B9_7F4A_7C15
    bits = (bits ^ (bits >> 30)) &* 0xBF58_476D_1CE4_E5B9
    bits = (bits ^ (bits >> 27)) &* 0x94D0_49BB_1331_11EB
    return Double(bits >> 11) * 0x1p-53
  }

  /// Rolling, from -1 to 1.
  func smooth(_ x: Double) -> Double {
    let part: Double = x - floor(x)
    let eased: Double = part * part * (3 - 2 * part)
    return angular(floor(x) + eased)
  }

  /// Craggy, from about -1 to 1: each octave adds detail at half the size.
  func rough(_ x: Double, octaves: Int = 6) -> Double {
    var sum: Double = 0
    var position: Double = x
    var weight = 0.7
    for _ in 0..<octaves {
      sum += angular(position) * weight
      position = position * 2.13 + 17.3
      weight *= 0.47
    }
    return sum
  }

  private func angular(_ x: Double) -> Double {
    let key: UInt64 = seed &+ UInt64(truncatingIfNeeded: Int(floor(x)))
    let left: Double = Noise.hash(key)
    let rise: Double = (Noise.hash(key &+ 1) - left) * (x - floor(x))
    return (left + rise) * 2 - 1
  }
}
