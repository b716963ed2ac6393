import Glibc
import Imaging
import Model
import Posix
import Web

/// The paths of a command line or of a drop.
package struct PathArguments: Equatable, Sendable {
  private static let standardInput: [UInt8] = Array("-".utf8)

  /// Paths, `file://` addresses, or `-` for a list on standard input.
  package var arguments: [[UInt8]]
  package var recursive: Bool
  package var nullSeparated: Bool
  /// Whether a path that isn't there is taken for a folder that will be.
  package var allowsMissing: Bool = false
  /// Where `-` reads from.
  var inputDescriptor: Int32 = STDIN_FILENO
  /// What has been read from there, and was no picture.
  private var inputHead: [UInt8] = []

  package init(arguments: [[UInt8]] = [], recursive: Bool = false, nullSeparated: Bool = false) {
    self.arguments = arguments
    self.recursive = recursive
    self.nullSeparated = nullSeparated
  }

  /// The picture on standard input, if `-` is all there is and that holds no list.
  package mutating func takePipedPicture() throws(SourceError) -> PipedPicture? {
    guard arguments == [Self.standardInput] else { return nil }
    inputHead = readInput(atLeast: PictureFormat.headLength)
    return try PipedPicture(head: inputHead) { readInput(atLeast: 1) }
  }

  /// One folder is itself, and one file is its folder. Anything else is a list.
  package func source() throws(SourceError) -> any Source {
    guard arguments.count == 1, arguments[0] != Self.standardInput else {
      return PathListSource(arguments.flatMap(entries), isRecursive: recursive)
    }
    let named: FilePath = Self.path(from: arguments[0])
    guard let status = named.status else {
      guard allowsMissing else { throw SourceError(errno: errno, at: named) }
      return FolderSource(named.absolute, isRecursive: recursive)
    }
    return status.isFolder
      ? FolderSource(named.absolute, isRecursive: recursive)
      : FolderSource(named.absolute.parent, isRecursive: recursive, opening: named.absolute)
  }

  /// Every picture under the folders, as one collection.
  package func timeline() throws(SourceError) -> any Source {
    var tops: [FilePath] = []
    var seen: Set<FilePath> = []
    for entry in arguments.flatMap(entries) {
      let status: stat? = entry.path.status
      if status?.isFolder == false { throw .notAFolder(entry.path) }
      guard allowsMissing || OpenFolder(entry.path) != nil else {
        throw SourceError(errno: errno, at: entry.path)
      }
      let top: FilePath = entry.path.absolute
      if seen.insert(top.resolved ?? top).inserted { tops.append(top) }
    }
    guard !tops.isEmpty else { throw .nothingListed }
    return FolderSource(timelineOf: tops)
  }

  private func entries(in argument: [UInt8]) -> [PathListSource.Entry] {
    guard argument == Self.standardInput else {
      return [.init(path: Self.path(from: argument), isLine: false)]
    }
    return readList().map {
      .init(path: nullSeparated ? Self.path(from: $0) : Self.path(fromLine: $0), isLine: true)
    }
  }

  package static func path(from argument: [UInt8]) -> FilePath {
    // A web address among paths is shown as a missing file.
    FileURI.decode(argument) ?? FilePath(bytes: Logins.removed(from: argument))
  }

  /// Blanks around a line are padding, unless a file really has them in its name.
  private static func path(fromLine line: [UInt8]) -> FilePath {
    func isVisible(_ byte: UInt8) -> Bool {
      byte != UInt8(ascii: " ") && byte != UInt8(ascii: "\t")
    }
    let exact: FilePath = path(from: line)
    guard let first = line.firstIndex(where: isVisible),
      let last = line.lastIndex(where: isVisible), last - first + 1 < line.count,
      exact.linkStatus == nil
    else { return exact }
    return path(from: Array(line[first...last]))
  }

  private func readList() -> [[UInt8]] {
    // A terminal goes on after its end of input, so that must be read only once.
    let hasEnded: Bool = (1..<PictureFormat.headLength).contains(inputHead.count)
    let bytes: [UInt8] = inputHead + (hasEnded ? [] : readInput(atLeast: .max))
    // PowerShell and Notepad write UTF-16.
    if bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) {
      return LineSplitter.split(Array(String(guessingEncodingOf: bytes).utf8))
    }
    // No path has a NUL in it, so a list that ends in one is from `find -print0` or the like.
    // `-0` may be meant only for the output.
    let hasEntries: Bool = bytes.contains(0) || FilePath(bytes: bytes).linkStatus != nil
    return LineSplitter.split(
      bytes, nullSeparated: (nullSeparated && hasEntries) || bytes.last == 0)
  }

  /// Less only at the end.
  private func readInput(atLeast wanted: Int) -> [UInt8] {
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while bytes.count < wanted {
      let count: Int = read(inputDescriptor, &chunk, chunk.count)
      if count > 0 { bytes += chunk.prefix(count) } else if count == 0 || errno != EINTR { break }
    }
    return bytes
  }
}
