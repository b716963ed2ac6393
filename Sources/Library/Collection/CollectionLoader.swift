import Glibc
import Posix

/// Turns the command line's paths into the pictures that they name.
package enum CollectionLoader {
  private static let standardInput: [UInt8] = Array("-".utf8)

  static func gather(_ request: CollectionRequest) throws(CollectionError) -> Gathering {
    guard request.arguments.count == 1, request.arguments[0] != standardInput else {
      return try gatherList(request)
    }
    let named: FilePath = path(from: request.arguments[0])
    guard try isFolder(named) else { return gatherFile(named.absolute, request) }
    let found = try Gathering(folder: named.absolute, recursive: request.recursive)
    guard found.names.count > 0 || !found.subfolders.isEmpty else {
      throw .emptyFolder(named.absolute)
    }
    return found
  }

  private static func gatherFile(_ file: FilePath, _ request: CollectionRequest) -> Gathering {
    // A file may be readable in a folder that can't be listed.
    var found: Gathering =
      (try? Gathering(folder: file.parent, recursive: request.recursive))
      ?? Gathering(emptyFolder: file.parent)
    found.open(file.lastComponent.bytes)
    return found
  }

  /// A wrong argument is an error. A wrong line in a list only gets a failed cell, since lists
  /// are long and go stale.
  private static func gatherList(_ request: CollectionRequest) throws(CollectionError) -> Gathering
  {
    var found = Gathering(title: "")
    var paths = NameList()
    var firstFault: CollectionError?
    var foundCount = 0
    for argument in request.arguments {
      let isList: Bool = argument == standardInput
      for entry in isList ? readList(request) : [argument] {
        let named: FilePath =
          isList && !request.nullSeparated ? path(fromLine: entry) : path(from: entry)
        let before: Int = paths.count
        do throws(CollectionError) {
          try add(named, to: &paths, recursive: request.recursive)
          foundCount += paths.count - before
        } catch {
          guard isList else { throw error }
          firstFault = firstFault ?? error
          if named.status?.isFolder != true { paths.append(named.absolute.bytes) }
          found.faulty.insert(named.absolute)
        }
      }
    }
    guard foundCount > 0 else { throw firstFault ?? .nothingListed }
    (found.names, found.title) = (paths, title(for: paths))
    return found
  }

  private static func add(_ path: FilePath, to paths: inout NameList, recursive: Bool)
    throws(CollectionError)
  {
    let absolute: FilePath = path.absolute
    guard try isFolder(path) else { return paths.append(absolute.bytes) }
    let names: NameList = try FolderScan(absolute, recursive: recursive).names
    for index in NaturalOrder.sort(names) {
      paths.append(absolute.appending(names[index]).bytes)
    }
  }

  /// The name of the folder that holds them all, if one does.
  private static func title(for paths: NameList) -> String {
    let folder: FilePath = FilePath(bytes: Array(paths[0])).parent
    let prefix: [UInt8] = folder.appending("").bytes
    let isShared: Bool = (0..<paths.count).allSatisfy { paths[$0].starts(with: prefix) }
    return isShared ? folder.lastComponent.text : "Pictures"
  }

  private static func path(from argument: [UInt8]) -> FilePath {
    FileURI.decode(argument) ?? FilePath(bytes: argument)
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

  private static func isFolder(_ path: FilePath) throws(CollectionError) -> Bool {
    guard let status = path.status else { throw CollectionError(errno: errno, at: path) }
    return status.isFolder
  }

  private static func readList(_ request: CollectionRequest) -> [[UInt8]] {
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while true {
      let count: Int = read(request.inputDescriptor, &chunk, chunk.count)
      if count > 0 { bytes += chunk.prefix(count) } else if count == 0 || errno != EINTR { break }
    }
    return LineSplitter.split(bytes, nullSeparated: request.nullSeparated)
  }
}
