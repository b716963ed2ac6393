import Glibc

/// A folder, open for listing.
package final class OpenFolder {
  package enum Kind {
    case file, folder, link, other
  }

  private let stream: OpaquePointer

  /// Returns nil, with `errno` set, for a folder that can't be read.
  package init?(_ path: FilePath) {
    guard let stream = path.withCString({ opendir($0) }) else { return nil }
    self.stream = stream
  }

  deinit { closedir(stream) }

  /// Visits every entry without looking at the files themselves. An entry of which the file
  /// system doesn't tell the kind counts as a link. The name is valid only during the call.
  package func forEachEntry(_ visit: (_ name: UnsafeBufferPointer<UInt8>, Kind) -> Void) {
    let nameOffset: Int = MemoryLayout<dirent>.offset(of: \.d_name)!
    while let entry = readdir(stream) {
      let name: UnsafeRawPointer = UnsafeRawPointer(entry) + nameOffset
      let kind: Kind =
        switch Int(entry.pointee.d_type) {
        case Int(DT_REG): .file
        case Int(DT_DIR): .folder
        case Int(DT_LNK), Int(DT_UNKNOWN): .link
        default: .other
        }
      let length: Int = strlen(name.assumingMemoryBound(to: CChar.self))
      visit(
        UnsafeBufferPointer(start: name.assumingMemoryBound(to: UInt8.self), count: length), kind)
    }
  }
}

extension FilePath {
  /// What the path leads to, or nil with `errno` set.
  package var status: stat? {
    var status = stat()
    return withCString { stat($0, &status) } == 0 ? status : nil
  }
}
