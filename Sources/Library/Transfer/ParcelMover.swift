import Glibc
import Posix

/// Carries parcels to their destinations. At every moment each file is whole under at least one of its
/// two names, and nothing is ever replaced.
struct ParcelMover {
  enum Failure: Error, Equatable {
    case cancelled
    /// The source was written to meanwhile.
    case changed
    /// The copy doesn't read back as it was written.
    case differs
    case system(SystemError)

    var reason: String {
      switch self {
      case .cancelled: "cancelled"
      case .changed: "the file changed meanwhile"
      case .differs: "the copy came out different"
      case .system(let error):
        error.code == EEXIST ? "another file has its name now" : error.reason
      }
    }
  }

  /// Bytes that are read at a time, and that may wait for the disk.
  private static let chunkLength: Int = 1 << 20
  private static let unsyncedLimit: Int = 32 << 20

  var rename: SafeRename = SafeRename()
  var stop: Cancellation = Cancellation()
  /// Told of the bytes that have got across, and called with 0 while others are being compared.
  var didAdvance: (Int) -> Void = { _ in }

  /// On failure the parcel is back where it was, but for a source that can't be removed.
  func carry(_ parcel: inout Parcel) throws(Failure) {
    var (renamed, copied): ([Parcel.File], [(file: Parcel.File, version: FileVersion)]) = ([], [])
    do throws(Failure) {
      guard !stop.isCancelled else { throw .cancelled }
      for file in parcel.files where file.leaves {
        try system { () throws(SystemError) in try file.source.parent.checkWritable() }
      }
      for file in parcel.files where !file.wasThere {
        if file.leaves, try moveOnOneDrive(file) {
          renamed.append(file)
        } else {
          copied.append((file, try copy(file)))
        }
      }
      if !copied.isEmpty { try system(parcel.files[0].destination.parent.syncFolder) }
      for (file, version) in copied
      where file.leaves && file.source.status.flatMap(FileVersion.init) != version {
        throw .changed
      }
    } catch {
      for file in renamed { try? rename.move(file.destination, to: file.source) }
      for (file, _) in copied where file.source.status != nil { file.destination.unlink() }
      throw error
    }
    for (place, file) in parcel.files.enumerated() {
      guard let arrived = file.destination.status else { continue }
      parcel.files[place].stamps = (FileStamp(file.source.status ?? arrived), FileStamp(arrived))
    }
    for (file, _) in copied where file.leaves {
      rename.checkpoint()
      try remove(file.source)
    }
    // On a move's way back, these are the spare copies of what never left.
    for file in parcel.files
    where file.leaves && file.wasThere && isSame(file.source, file.destination) {
      file.source.unlink()
    }
  }

  /// Removes the copies that `carry` made, unless one differs from its original by now.
  func removeCopies(of parcel: Parcel) throws(Failure) {
    let made: [Parcel.File] = parcel.files.filter {
      !$0.wasThere && $0.destination.linkStatus != nil
    }
    for file in made {
      guard let original = file.source.status,
        (file.destination.status.map(FileStamp.init) == file.stamps?.destination
          && FileStamp(original) == file.stamps?.source) || isSame(file.source, file.destination),
        file.source.resolved != file.destination
      else { throw .changed }
    }
    for file in made { try remove(file.destination) }
  }

  /// Whether the second is a file in its own right, with the same bytes.
  func isSame(_ first: FilePath, _ second: FilePath) -> Bool {
    guard second.linkStatus?.isRegularFile == true, let one = try? OpenFile(opening: first),
      let other = try? OpenFile(opening: second), one.byteCount == other.byteCount
    else { return false }
    return stride(from: 0, to: one.byteCount, by: Self.chunkLength).allSatisfy { offset in
      didAdvance(0)
      let (left, right) = (
        one.read(at: offset, count: Self.chunkLength),
        other.read(at: offset, count: Self.chunkLength)
      )
      return !stop.isCancelled && left.count == min(Self.chunkLength, one.byteCount - offset)
        && left.count == right.count && memcmp(left, right, left.count) == 0
    }
  }

  /// False where it has to be copied: across drives, and for a link, which would lead astray.
  private func moveOnOneDrive(_ file: Parcel.File) throws(Failure) -> Bool {
    guard let status = file.source.linkStatus, status.isRegularFile else { return false }
    rename.checkpoint()
    do {
      try rename.move(file.source, to: file.destination)
    } catch {
      if error.code == EXDEV { return false }
      throw .system(error)
    }
    didAdvance(status.st_size)
    return true
  }

  /// Returns the version that was copied.
  private func copy(_ file: Parcel.File) throws(Failure) -> FileVersion {
    let source: OpenFile
    do {
      source = try OpenFile(opening: file.source)
    } catch {
      if case .system(let code) = error { throw .system(SystemError(code: code)) }
      throw .changed
    }
    let draft: Draft = try system { () throws(SystemError) in try Draft(in: file.destination.parent)
    }
    for offset in stride(from: 0, to: source.byteCount, by: Self.chunkLength) {
      rename.checkpoint()
      guard !stop.isCancelled else { throw .cancelled }
      let bytes: [UInt8] = source.read(at: offset, count: Self.chunkLength)
      guard bytes.count == min(Self.chunkLength, source.byteCount - offset) else {
        throw source.hasChanged ? .changed : .system(SystemError(code: EIO))
      }
      try system { () throws(SystemError) in try draft.append(bytes) }
      // Otherwise the progress would be the page cache's, and the last sync would seem to hang.
      if (offset + bytes.count).isMultiple(of: Self.unsyncedLimit) { try system(draft.sync) }
      didAdvance(bytes.count)
    }
    draft.resemble(source)
    let modified = timespec(tv_sec: source.stamp.seconds, tv_nsec: source.stamp.nanoseconds)
    futimens(draft.descriptor, [modified, modified])
    try system(draft.sync)
    rename.checkpoint()
    guard !source.hasChanged else { throw .changed }
    if file.leaves {
      // So that it is read back from the drive, and not from memory.
      posix_fadvise(draft.descriptor, 0, 0, POSIX_FADV_DONTNEED)
      guard isSame(file.source, draft.path) else { throw stop.isCancelled ? .cancelled : .differs }
    }
    try system { () throws(SystemError) in try rename.move(draft.path, to: file.destination) }
    return source.version
  }

  private func remove(_ file: FilePath) throws(Failure) {
    try system { () throws(SystemError) in try SystemError.check(file) { path, _ in unlink(path) } }
  }

  @discardableResult private func system<Value>(_ call: () throws(SystemError) -> Value)
    throws(Failure) -> Value
  {
    do { return try call() } catch { throw .system(error) }
  }
}
