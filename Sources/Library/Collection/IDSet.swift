import Model

/// Some assets of one collection, as a bit for each. Asking is quick enough to do for them all.
struct IDSet: Sendable {
  private var words: [UInt64] = []

  /// Whether it has never held any.
  var isUnused: Bool { words.isEmpty }

  func contains(_ id: AssetID) -> Bool {
    id.number >> 6 < words.count && words[id.number >> 6] & Self.bit(of: id) != 0
  }

  mutating func insert(_ id: AssetID) {
    words.grow(toHold: id.number >> 6)
    words[id.number >> 6] |= Self.bit(of: id)
  }

  mutating func remove(_ id: AssetID) {
    if contains(id) { words[id.number >> 6] ^= Self.bit(of: id) }
  }

  private static func bit(of id: AssetID) -> UInt64 { 1 &<< UInt64(id.number & 63) }
}

extension Array where Element: AdditiveArithmetic {
  /// Fills with zeros.
  mutating func grow(toHold index: Int) {
    while count <= index { append(.zero) }
  }
}
