import Glibc

extension FilePath {
  /// Like `status`, but of a link itself.
  package var linkStatus: stat? {
    var status = stat()
    return withCString { lstat($0, &status) } == 0 ? status : nil
  }

  /// False when something is there, and when a fault hides whether it is.
  package var isKnownToBeMissing: Bool {
    withCString { access($0, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR) }
  }

  /// Where a symbolic link leads in one step. Nil for anything else.
  package var linkTarget: FilePath? {
    let target = [UInt8](unsafeUninitializedCapacity: Int(PATH_MAX)) { buffer, count in
      count = max(
        0,
        buffer.withMemoryRebound(to: CChar.self) { text in
          withCString { readlink($0, text.baseAddress!, text.count) }
        })
    }
    guard !target.isEmpty else { return nil }
    return target.first == Self.separator ? FilePath(bytes: target) : parent.appending(target)
  }

  /// How a regular file begins. Empty for one that can't be read.
  package func contents(upTo count: Int) -> [UInt8] {
    (try? OpenFile(opening: self))?.read(at: 0, count: count) ?? []
  }

  package func unlink() { _ = withCString { Glibc.unlink($0) } }

  /// Makes the folder, and any missing above it, for this user alone by default.
  package func makeFolder(mode: mode_t = 0o700) {
    guard status == nil, parent.bytes.count < bytes.count else { return }
    parent.makeFolder(mode: mode)
    _ = withCString { mkdir($0, mode) }
  }

  /// Puts a whole new file here or changes nothing. `fill` writes to a descriptor, and returns
  /// whether it wrote everything. There is no `fsync`, so readers must check what they find.
  package func replaceFile(fill: (Int32) -> Bool) -> Bool {
    let draft = FilePath(bytes: bytes + ".\(UInt64.random(in: 0 ... .max))".utf8)
    let descriptor: Int32 = draft.withCString {
      open($0, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    }
    guard descriptor >= 0 else { return false }
    let isWhole: Bool = fill(descriptor)
    let isInPlace: Bool =
      close(descriptor) == 0 && isWhole
      && draft.withCString { old in withCString { rename(old, $0) } } == 0
    if !isInPlace { draft.unlink() }
    return isInPlace
  }

  package func replaceFile(with contents: [UInt8]) -> Bool {
    replaceFile { write($0, contents, contents.count) == contents.count }
  }
}
