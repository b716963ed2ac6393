/// A quick 64-bit hash that is the same in every run, which `Hasher` is not. It tells versions apart
/// and finds damage, and is no defence against a forger.
struct Digest {
  private var state: UInt64 = 0x9E37_79B9_7F4A_7C15

  init(_ seed: Int = 0) { add(seed) }

  /// Never 0, which is left to mean "none".
  var value: Int {
    let mixed = Int(truncatingIfNeeded: (state ^ state >> 29) &* 0x94D0_49BB_1331_11EB)
    return mixed == 0 ? 1 : mixed ^ Int(UInt(bitPattern: mixed) >> 32)
  }

  mutating func add(_ number: Int) {
    state = (state ^ UInt64(truncatingIfNeeded: number)) &* 0xBF58_476D_1CE4_E5B9
    state ^= state >> 31
  }

  mutating func add(_ bytes: UnsafeRawBufferPointer) {
    let whole: Int = bytes.count & ~7
    var offset = 0
    while offset < whole {
      add(bytes.loadUnaligned(fromByteOffset: offset, as: Int.self))
      offset += 8
    }
    var tail = 0
    while offset < bytes.count {
      tail = tail << 8 | Int(bytes[offset])
      offset += 1
    }
    add(tail)
    add(bytes.count)
  }

  static func of(_ bytes: UnsafeRawBufferPointer, seed: Int = 0) -> Int {
    var digest = Digest(seed)
    digest.add(bytes)
    return digest.value
  }

  static func of(_ bytes: ArraySlice<UInt8>, seed: Int = 0) -> Int {
    bytes.withUnsafeBytes { of($0, seed: seed) }
  }
}
