import Glibc
import Imaging
import Posix

/// A file that takes its name only once it is whole. Until then, an older one stays as it is.
final class DraftFile {
  private let destination: FilePath
  private let draft: FilePath
  private let descriptor: Int32

  /// Fails at once for a place that can't be written to.
  init(for destination: FilePath) throws(PictureError) {
    guard destination.status?.isFolder != true else { throw PictureError(errno: EISDIR) }
    self.destination = destination
    draft = destination.absolute.parent.appending(".fluidview-\(UInt64.random(in: 0 ... .max))")
    descriptor = draft.withCString { open($0, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666) }
    guard descriptor >= 0 else {
      throw errno == ENOENT ? PictureError("No such folder") : PictureError(errno: errno)
    }
  }

  deinit {
    guard descriptor >= 0 else { return }
    close(descriptor)
    _ = draft.withCString { unlink($0) }
  }

  func publish(_ bytes: [UInt8]) throws(PictureError) {
    var rest: ArraySlice<UInt8> = bytes[...]
    while !rest.isEmpty {
      let count: Int = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
      guard count >= 0 || errno == EINTR else { throw PictureError(errno: errno) }
      rest = rest.dropFirst(max(0, count))
    }
    guard draft.withCString({ draft in destination.withCString { rename(draft, $0) } }) == 0 else {
      throw PictureError(errno: errno)
    }
  }
}
