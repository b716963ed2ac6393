import Glibc

/// A string as a cache key: compared by its bytes, and hashed in constant time however long.
struct ExactText: Hashable {
  private static let hashedBytesAtEachEnd: Int = 48

  private let text: String

  init(_ text: String) { self.text = text }

  func hash(into hasher: inout Hasher) {
    withBytes { bytes in
      hasher.combine(bytes.count)
      hasher.combine(bytes: .init(rebasing: bytes.prefix(Self.hashedBytesAtEachEnd)))
      hasher.combine(bytes: .init(rebasing: bytes.suffix(Self.hashedBytesAtEachEnd)))
    }
  }

  static func == (left: ExactText, right: ExactText) -> Bool {
    left.withBytes { leftBytes in
      right.withBytes { rightBytes in
        guard leftBytes.count == rightBytes.count else { return false }
        guard let first = leftBytes.baseAddress,
          let second = rightBytes.baseAddress
        else { return true }
        return first == second || memcmp(first, second, leftBytes.count) == 0
      }
    }
  }

  private func withBytes<Value>(_ body: (UnsafeRawBufferPointer) -> Value) -> Value {
    var contiguous: String = text
    return contiguous.withUTF8 { body(UnsafeRawBufferPointer($0)) }
  }
}
