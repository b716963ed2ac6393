import Glibc

extension FilePath {
  /// Like `status`, but of a link itself.
  var linkStatus: stat? {
    var status: stat = stat()
    return withCString { lstat($0, &status) } == 0 ? status : nil
  }

  func unlink() { _ = withCString { Glibc.unlink($0) } }

  /// Makes the folder, and any missing above it, for this user alone by default.
  func makeFolder(mode: mode_t = 0o700) {
    guard status == nil, parent.bytes.count < bytes.count else { return }
    parent.makeFolder(mode: mode)
    _ = withCString { mkdir($0, mode) }
  }
}
