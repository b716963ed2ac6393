import Glibc

/// Turns the command line's paths into an album.
package enum CollectionLoader {
  private static let standardInput: [UInt8] = Array("-".utf8)

  package static func load(_ request: CollectionRequest) throws(CollectionError) -> OpenedCollection
  {
    let found: Gathering = try gather(request)
    if found.names.count == 0, let folder: FilePath = found.folder {
      throw .emptyFolder(folder, hasSubfolders: true)
    }
    return arrange(
      found.names, in: found.folder ?? FilePath(""), title: found.title, request,
      isOrdered: found.folder == nil, opening: found.opening)
  }

  static func gather(_ request: CollectionRequest) throws(CollectionError) -> Gathering {
    guard request.arguments.count == 1, request.arguments[0] != standardInput else {
      return try gatherList(request)
    }
    let named: FilePath = path(from: request.arguments[0])
    guard try isFolder(named) else { return gatherFile(named.absolute, request) }
    let found: Gathering = try Gathering(folder: named.absolute, recursive: request.recursive)
    guard found.names.count > 0 || !found.subfolders.isEmpty else {
      throw .emptyFolder(named.absolute, hasSubfolders: false)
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
    var found: Gathering = Gathering(title: "")
    var paths: NameList = NameList()
    var firstFault: CollectionError?
    var foundCount: Int = 0
    for argument: [UInt8] in request.arguments {
      let isList: Bool = argument == standardInput
      for entry: [UInt8] in isList ? readList(request) : [argument] {
        let named: FilePath = path(from: entry)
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
    for index: Int in NaturalOrder.sort(names) {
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

  private static func arrange(
    _ names: NameList, in folder: FilePath, title: String, _ request: CollectionRequest,
    isOrdered: Bool = false, opening opened: Int? = nil
  ) -> OpenedCollection {
    var order: [Int] =
      isOrdered && request.order == nil ? Array(0..<names.count) : NaturalOrder.sort(names)
    if request.order == .random {
      order.shuffle()
    } else if request.order == .modified || request.order == .size {
      let keys: [(Int, Int)] = (0..<names.count).map {
        let status: stat = folder.appending(names[$0]).status ?? stat()
        return request.order == .size
          ? (status.st_size, 0) : (status.st_mtim.tv_sec, status.st_mtim.tv_nsec)
      }
      order.sort { keys[$0] < keys[$1] }  // The sort is stable, so ties stay by name.
    }
    if request.reversed { order.reverse() }
    let album: Album = Album(title: title, count: order.count) { [order] in
      Item(image: .file(folder.appending(names[order[$0]])))
    }
    return OpenedCollection(album: album, openIndex: opened.flatMap(order.firstIndex))
  }

  private static func path(from argument: [UInt8]) -> FilePath {
    FileURI.decode(argument) ?? FilePath(bytes: argument)
  }

  private static func isFolder(_ path: FilePath) throws(CollectionError) -> Bool {
    guard let status: stat = path.status else { throw CollectionError(errno: errno, at: path) }
    return status.isFolder
  }

  private static func readList(_ request: CollectionRequest) -> [[UInt8]] {
    var bytes: [UInt8] = []
    var chunk: [UInt8] = [UInt8](repeating: 0, count: 1 << 16)
    while true {
      let count: Int = read(request.inputDescriptor, &chunk, chunk.count)
      if count > 0 { bytes += chunk.prefix(count) } else if count == 0 || errno != EINTR { break }
    }
    return LineSplitter.split(bytes, nullSeparated: request.nullSeparated)
  }
}
