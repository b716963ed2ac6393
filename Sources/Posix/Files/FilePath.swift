import Glibc

/// A path as the kernel sees it: bytes, which need not be UTF-8.
@usableFromInline package struct FilePath: Hashable, Sendable {
  @usableFromInline package var bytes: [UInt8]

  @inlinable package init(bytes: [UInt8]) { self.bytes = bytes }

  package init(_ text: String) { bytes = Array(text.utf8) }

  /// For people to read: bytes that aren't UTF-8 become U+FFFD.
  package var text: String { String(decoding: bytes, as: UTF8.self) }

  @inlinable package func withCString<Value>(_ body: (UnsafePointer<CChar>) -> Value) -> Value {
    (bytes + [0]).withUnsafeBytes { body($0.bindMemory(to: CChar.self).baseAddress!) }
  }

  /// Bytes compare much faster all at once than an array's way, one by one.
  @inlinable package static func == (left: FilePath, right: FilePath) -> Bool {
    left.bytes.count == right.bytes.count && memcmp(left.bytes, right.bytes, left.bytes.count) == 0
  }
}
