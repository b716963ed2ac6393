import Glibc
import Imaging
import Posix

/// A file's bytes, for a library that wants them all at once. Only the pages that it touches are read.
final class MappedFile {
  let bytes: UnsafeMutableBufferPointer<UInt8>

  /// The patches change this view of the file, never the file.
  init(_ file: OpenFile, patches: [(offset: Int, bytes: [UInt8])] = []) throws(PictureError) {
    let access: Int32 = patches.isEmpty ? PROT_READ : PROT_READ | PROT_WRITE
    guard let start = mmap(nil, file.byteCount, access, MAP_PRIVATE, file.descriptor, 0),
      start != MAP_FAILED
    else { throw .outOfMemory }
    bytes = .init(start: start.assumingMemoryBound(to: UInt8.self), count: file.byteCount)
    for patch in patches { _ = bytes[patch.offset...].update(fromContentsOf: patch.bytes) }
  }

  deinit { munmap(bytes.baseAddress, bytes.count) }
}
