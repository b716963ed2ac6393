extension FilePath {
  package var isHidden: Bool { lastComponent.bytes.first == UInt8(ascii: ".") }

  /// Whether it is the folder, or inside it.
  package func isWithin(_ folder: FilePath) -> Bool {
    bytes.starts(with: folder.bytes)
      && (bytes.count == folder.bytes.count || folder.bytes.last == Self.separator
        || bytes[folder.bytes.count] == Self.separator)
  }

  /// Where this path is once the folder `old` is at `new`. Nil when it isn't inside that folder.
  package func moved(from old: FilePath, to new: FilePath) -> FilePath? {
    let prefix: [UInt8] = old.appending("").bytes
    return bytes.starts(with: prefix) ? new.appending(bytes.dropFirst(prefix.count)) : nil
  }
}
