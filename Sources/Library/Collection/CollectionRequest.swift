import Glibc
import Posix

package enum CollectionOrder: String, CaseIterable, Sendable {
  /// Natural order, ignoring case.
  case name
  /// By the date taken, or else modified. Oldest first.
  case date
  /// Oldest first.
  case modified
  /// Smallest first.
  case size
  case random
}

/// What the command line asks to see.
package struct CollectionRequest: Equatable, Sendable {
  /// Paths, `file://` addresses, or `-` for a list on standard input.
  package var arguments: [[UInt8]]
  package var recursive: Bool
  /// Nil keeps the order of the arguments, with each folder's pictures by name.
  package var order: CollectionOrder?
  package var reversed: Bool
  package var nullSeparated: Bool
  /// Where `-` reads from.
  package var inputDescriptor: Int32 = STDIN_FILENO

  package init(
    arguments: [[UInt8]] = [], recursive: Bool = false, order: CollectionOrder? = nil,
    reversed: Bool = false, nullSeparated: Bool = false
  ) {
    self.arguments = arguments
    self.recursive = recursive
    self.order = order
    self.reversed = reversed
    self.nullSeparated = nullSeparated
  }
}

package enum CollectionError: Error, Equatable, Sendable {
  case missing(FilePath)
  case unreadable(FilePath, reason: String)
  case emptyFolder(FilePath)
  case nothingListed

  init(errno code: Int32, at path: FilePath) {
    self =
      code == ENOENT ? .missing(path) : .unreadable(path, reason: String(cString: strerror(code)))
  }

  /// One line, whatever the path holds.
  package var message: String {
    switch self {
    case .missing(let path): "no such file or folder: \(Self.printable(path))"
    case .unreadable(let path, let reason): "can't read \(Self.printable(path)): \(reason)"
    case .emptyFolder(let path): "no pictures in \(Self.printable(path))"
    case .nothingListed: "no pictures among the paths given"
    }
  }

  private static func printable(_ path: FilePath) -> String {
    FilePath(bytes: path.bytes.map { $0 < 0x20 || $0 == 0x7F ? UInt8(ascii: "?") : $0 }).text
  }
}
