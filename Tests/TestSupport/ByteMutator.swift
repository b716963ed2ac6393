/// Damages bytes in the same way on every run.
package struct ByteMutator: RandomNumberGenerator {
  private var random: SeededRandom

  package init(seed: UInt64) { random = SeededRandom(seed: seed) }

  package mutating func next() -> UInt64 { random.next() }

  /// A few changes, among the first `reach` bytes: noise, extreme values, cuts and insertions.
  package mutating func mutate(_ original: [UInt8], reach: Int = .max) -> [UInt8] {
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
