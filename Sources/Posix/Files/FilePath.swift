/// A path as the kernel sees it: bytes, which need not be UTF-8.
package struct FilePath: Hashable, Sendable {
  package var bytes: [UInt8]

  package init(bytes: [UInt8]) { self.bytes = bytes }

  package init(_ text: String) { bytes = Array(text.utf8) }

  /// For people to read: bytes that aren't UTF-8 become U+FFFD.
  package var text: String { String(decoding: bytes, as: UTF8.self) }

  package func withCString<Value>(_ body: (UnsafePointer<CChar>) -> Value) -> Value {
    (bytes.map { CChar(truncatingIfNeeded: $0) } + [0]).withUnsafeBufferPointer {
      body($0.baseAddress!)
    }
  }
}
