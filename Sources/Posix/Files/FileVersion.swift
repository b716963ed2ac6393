import Glibc

/// Differs whenever a regular file is replaced, written to, renamed or has its permissions changed.
package struct FileVersion: Equatable, Sendable {
  package let device: UInt64
  package let inode: UInt64
  package let stamp: FileStamp
  /// Seconds since 1970. Unlike the modification time, no program can set it.
  package let changeTime: Double

  package init?(_ status: stat) {
    guard status.isRegularFile else { return nil }
    (device, inode) = (UInt64(status.st_dev), UInt64(status.st_ino))
    stamp = FileStamp(status)
    changeTime = Double(status.st_ctim.tv_sec) + Double(status.st_ctim.tv_nsec) / 1e9
  }
}
