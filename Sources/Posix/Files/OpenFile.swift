import Glibc

/// Tells one version of a file from the next.
package struct FileStamp: Hashable, Sendable {
  package var byteCount: Int
  /// The modification time, since 1970.
  package var seconds: Int
  package var nanoseconds: Int

  package init(byteCount: Int, seconds: Int, nanoseconds: Int) {
    self.byteCount = byteCount
    self.seconds = seconds
    self.nanoseconds = nanoseconds
  }

  package init(_ status: stat) {
    byteCount = status.st_size
    seconds = status.st_mtim.tv_sec
    nanoseconds = status.st_mtim.tv_nsec
  }
}

/// A regular file, open for reading.
package final class OpenFile: ByteSource, Sendable {
  package enum Failure: Error {
    case system(code: Int32)
    case notRegular
  }

  package let path: FilePath
  package let descriptor: Int32
  package let version: FileVersion
  /// For a file of which the descriptor has only the beginning.
  package let supplier: (any FileSupplier)?

  /// Refuses pipes and devices, without waiting for them.
  package convenience init(opening path: FilePath, supplier: (any FileSupplier)? = nil)
    throws(Failure)
  {
    var status = stat()
    // Merely opening a device can set it going, so look before opening as well as after.
    guard path.withCString({ stat($0, &status) }) == 0 else { throw .system(code: errno) }
    guard status.isRegularFile else { throw .notRegular }
    let opened: Int32 = path.withCString { open($0, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY) }
    guard opened >= 0 else { throw .system(code: errno) }
    try self.init(adopting: opened, path: path, supplier: supplier)
  }

  /// Takes a descriptor over, and closes it if it isn't a regular file's.
  package init(
    adopting descriptor: Int32, path: FilePath = FilePath(""), supplier: (any FileSupplier)? = nil
  ) throws(Failure) {
    var status = stat()
    guard fstat(descriptor, &status) == 0, let version = FileVersion(status) else {
      close(descriptor)
      throw .notRegular
    }
    self.path = path
    self.descriptor = descriptor
    (self.version, self.supplier) = (version, supplier)
  }

  deinit { close(descriptor) }

  package var stamp: FileStamp { version.stamp }
  package var byteCount: Int { supplier?.byteCount ?? stamp.byteCount }

  /// True when the file may have been written to after it was opened.
  package var hasChanged: Bool {
    var status = stat()
    return fstat(descriptor, &status) != 0 || FileVersion(status) != version
  }

  package func read(at offset: Int, count: Int) -> [UInt8] {
    (try? fetch(at: offset, count: count)) ?? []
  }

  /// The same, but it tells why a supplier had nothing.
  package func fetch(at offset: Int, count: Int) throws(SupplyError) -> [UInt8] {
    guard offset >= 0, offset < byteCount, count > 0 else { return [] }
    let wanted: Int = min(count, byteCount - offset)
    guard let supplier, offset + wanted > stamp.byteCount else {
      return readHere(at: offset, count: wanted)
    }
    let here: [UInt8] = readHere(at: offset, count: max(0, stamp.byteCount - offset))
    return try here + supplier.bytes(in: max(offset, stamp.byteCount)..<offset + wanted)
  }

  private func readHere(at offset: Int, count wanted: Int) -> [UInt8] {
    [UInt8](unsafeUninitializedCapacity: wanted) { buffer, filled in
      while filled < wanted {
        let got: Int = pread(
          descriptor, buffer.baseAddress! + filled, wanted - filled, offset + filled)
        if got > 0 { filled += got } else if got == 0 || errno != EINTR { break }
      }
    }
  }
}

extension stat {
  package var isRegularFile: Bool { st_mode & S_IFMT == S_IFREG }
  package var isFolder: Bool { st_mode & S_IFMT == S_IFDIR }
}
