/// Damages bytes in the same way on every run.
struct ByteMutator: RandomNumberGenerator {
  private var state: UInt64

  init(seed: UInt64) { state = seed }

  /// SplitMix64.
  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var value = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    value = (value ^ value >> 27) &* 0x94D0_49BB_1331_11EB
    return value ^ value >> 31
  }

  /// A few changes, among the first `reach` bytes: noise, extreme values, cuts and insertions.
  mutating func mutate(_ original: [UInt8], reach: Int = .max) -> [UInt8] {
    var bytes = original
    for _ in 0..<Int.random(in: 1...4, using: &self) where !bytes.isEmpty {
      let index = Int.random(in: 0..<min(reach, bytes.count), using: &self)
      let run = index..<min(bytes.count, index + Int.random(in: 1...8, using: &self))
      switch Int.random(in: 0..<12, using: &self) {
      case 0: bytes.removeSubrange(index...)
      case 1: bytes.removeSubrange(run)
      case 2: bytes.insert(contentsOf: bytes[run], at: index)
      case 3: for place in run { bytes[place] = 0xFF }
      case 4: for place in run { bytes[place] = 0 }
      default: bytes[index] = UInt8.random(in: 0...255, using: &self)
      }
    }
    return bytes
  }
}
