/// Reads a file a page at a time, so that a parser's many small reads cost few system calls.
package final class FileWindow: ByteSource {
  private static let pageLength: Int = 4096

  private let source: any ByteSource
  private var page: [UInt8] = []
  private var pageStart: Int = 0

  package init(_ source: some ByteSource) { self.source = source }

  package var byteCount: Int { source.byteCount }

  package func read(at offset: Int, count: Int) -> [UInt8] {
    Array(slice(at: offset, count: count))
  }

  /// An unsigned number of up to 8 bytes. Nil beyond the end, or when no file could be so long.
  package func number(at offset: Int, length: Int, isBigEndian: Bool = true) -> Int? {
    let bytes: ArraySlice<UInt8> = slice(at: offset, count: length)
    guard bytes.count == length, length <= 8 else { return nil }
    let value: UInt64 =
      isBigEndian
      ? bytes.reduce(0) { $0 << 8 | UInt64($1) }
      : bytes.reversed().reduce(0) { $0 << 8 | UInt64($1) }
    return value < 1 << 56 ? Int(value) : nil
  }

  private func slice(at offset: Int, count: Int) -> ArraySlice<UInt8> {
    guard offset >= 0, offset < byteCount, count > 0 else { return [] }
    let wanted: Int = min(count, byteCount - offset)
    if offset < pageStart || offset + wanted > pageStart + page.count {
      (page, pageStart) = (source.read(at: offset, count: max(wanted, Self.pageLength)), offset)
    }
    return page.dropFirst(offset - pageStart).prefix(wanted)
  }

  package func holds(_ text: String, at offset: Int) -> Bool {
    read(at: offset, count: text.utf8.count).elementsEqual(text.utf8)
  }
}
