import CLinux
import Glibc

/// A hidden file that takes its real name only once it is whole and on the disk.
///
/// It is locked for as long as its writer lives, which tells it from one that a kill left behind.
package final class Draft {
  private static let prefix: String = ".fluidview-draft-"

  package let path: FilePath
  package let descriptor: Int32

  package init(in folder: FilePath) throws(SystemError) {
    let path: FilePath = folder.appending("\(Self.prefix)\(UInt64.random(in: 0 ... .max))")
    descriptor = try SystemError.check(path) { path, _ in
      open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    }
    self.path = path
    flock(descriptor, LOCK_EX | LOCK_NB)
  }

  deinit {
    close(descriptor)
    path.unlink()
  }

  /// Removes the drafts that nobody is writing.
  package static func sweep(_ folder: FilePath) {
    OpenFolder(folder)?.forEachEntry { name, _ in
      guard name.starts(with: prefix.utf8),
        let file = try? OpenFile(opening: folder.appending(name)),
        flock(file.descriptor, LOCK_SH | LOCK_NB) == 0
      else { return }
      file.path.unlink()
    }
  }

  package func append(_ bytes: [UInt8]) throws(SystemError) {
    var rest: ArraySlice<UInt8> = bytes[...]
    while !rest.isEmpty {
      let count: Int = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
      guard count >= 0 || errno == EINTR else { throw SystemError(code: errno) }
      rest = rest.dropFirst(max(0, count))
    }
  }

  /// Takes over a file's permissions, group and extended attributes, as far as this drive has such.
  package func resemble(_ file: OpenFile) {
    var status = stat()
    guard fstat(file.descriptor, &status) == 0 else { return }
    var names = [CChar](repeating: 0, count: max(0, flistxattr(file.descriptor, nil, 0)))
    let length: Int = flistxattr(file.descriptor, &names, names.count)
    for name in names.prefix(max(0, length)).split(separator: 0).map({ Array($0) + [0] }) {
      var value = [UInt8](repeating: 0, count: max(0, fgetxattr(file.descriptor, name, nil, 0)))
      if fgetxattr(file.descriptor, name, &value, value.count) == value.count {
        fsetxattr(descriptor, name, value, value.count, 0)
      }
    }
    _ = fchown(descriptor, .max, status.st_gid)
    fchmod(descriptor, status.st_mode & 0o777)
  }

  /// Where a full disk or a lost network shows at the latest.
  package func sync() throws(SystemError) { try waitForDisk(descriptor) }

  package func replace(_ file: FilePath) throws(SystemError) {
    try SystemError.check(path, file, rename)
  }
}

extension FilePath {
  /// Waits until a folder's names are on the disk.
  package func syncFolder() throws(SystemError) {
    let descriptor: Int32 = try SystemError.check(self) { path, _ in
      open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    }
    defer { close(descriptor) }
    try waitForDisk(descriptor)
  }

  package func checkWritable() throws(SystemError) {
    try SystemError.check(self) { path, _ in access(path, W_OK) }
  }
}

/// Some drives have no way to sync.
private func waitForDisk(_ descriptor: Int32) throws(SystemError) {
  guard fsync(descriptor) == 0 || errno == EINVAL else { throw SystemError(code: errno) }
}
