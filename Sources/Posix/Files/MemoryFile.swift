import CLinux
import Glibc

/// A file that exists only in memory. It is filled by one thread before it is shared.
package final class MemoryFile: Sendable {
  private let descriptor: Int32

  package init?() {
    descriptor = fv_memory_file("fluidview-download")
    guard descriptor >= 0 else { return nil }
    // It would be executable, and so would a copy.
    fchmod(descriptor, 0o644)
  }

  deinit { if descriptor >= 0 { close(descriptor) } }

  package var path: FilePath { FilePath("/proc/self/fd/\(descriptor)") }
  /// One that this user's other programs can open too.
  package var sharedPath: FilePath { FilePath("/proc/\(getpid())/fd/\(descriptor)") }

  package var byteCount: Int { lseek(descriptor, 0, SEEK_CUR) }

  package var bytes: [UInt8] {
    let count: Int = byteCount
    return [UInt8](unsafeUninitializedCapacity: count) {
      $1 = max(0, pread(descriptor, $0.baseAddress, count, 0))
    }
  }

  /// False when there is no room.
  package func append(_ bytes: UnsafeRawBufferPointer) -> Bool {
    write(descriptor, bytes.baseAddress, bytes.count) == bytes.count
  }

  /// What lies before it and has not been written reads as zeros, and takes no memory.
  package func put(_ bytes: [UInt8], at offset: Int) {
    _ = pwrite(descriptor, bytes, bytes.count, offset)
  }

  /// False unless every byte was written.
  package func copy(to destination: Int32) -> Bool {
    let total: Int = byteCount
    var offset: off_t = 0
    while offset < total {
      let sent: Int = sendfile(destination, descriptor, &offset, total - offset)
      if sent == 0 || sent < 0 && errno != EINTR { return false }
    }
    return true
  }
}
