import Glibc
import Imaging
import Model
import Posix

/// A picture whose bytes came on standard input. It is kept in memory.
package struct PipedPicture: Source {
  package let name: String = "Standard input"
  package let capabilities: Capabilities = []
  private let file: MemoryFile
  private let format: PictureFormat

  /// Nil where `head` begins a list of paths. `readMore` gives nothing at the end.
  init?(head: [UInt8], readMore: () -> [UInt8]) throws(SourceError) {
    // A name can look like a signature, as IMG_free.jpg does like a film's, but it is text,
    // which NULs may divide.
    let start: [UInt8] = Array(head.prefix(PictureFormat.headLength))
    guard let format = PictureFormat(head: start) ?? (PictureFormat.mayBeTGA(start) ? .tga : nil),
      format == .svg || format == .pnm
        || head.contains(where: { (1..<UInt8(ascii: "\t")).contains($0) })
    else { return nil }
    let tooLarge = SourceError("standard input is too large to keep in memory: save it as a file")
    guard let file = MemoryFile() else { throw tooLarge }
    var chunk: [UInt8] = head
    while !chunk.isEmpty {
      guard chunk.withUnsafeBytes(file.append), file.byteCount <= Limits.fileByteCount else {
        throw tooLarge
      }
      chunk = readMore()
    }
    (self.file, self.format) = (file, format)
  }

  package func list(until cancellation: Cancellation) -> Contents {
    var contents = Contents(title: name, count: 1) { _ in
      Asset(.file(file.sharedPath), kind: format == .video ? .video : .still, title: name)
    }
    contents.opening = 0
    return contents
  }
}
