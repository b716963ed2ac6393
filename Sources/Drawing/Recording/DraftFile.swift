import Glibc
import Imaging
import Posix

/// A recording on its way to its name. Until it is whole, an older one stays as it is.
struct DraftFile {
  private let destination: FilePath
  private let draft: Draft

  /// Fails at once for a place that can't be written to.
  init(for destination: FilePath) throws(PictureError) {
    guard destination.status?.isFolder != true else { throw PictureError(errno: EISDIR) }
    self.destination = destination
    do {
      draft = try Draft(in: destination.absolute.parent)
    } catch {
      throw error.code == ENOENT ? PictureError("No such folder") : PictureError(errno: error.code)
    }
  }

  func publish(_ bytes: [UInt8]) throws(PictureError) {
    do {
      try draft.append(bytes)
      try draft.replace(destination)
    } catch {
      throw PictureError(errno: error.code)
    }
  }
}
