import Glibc

/// Turns the command line's paths into an album.
package enum CollectionLoader {
  private static let standardInput: [UInt8] = Array("-".utf8)

  package static func load(_ request: CollectionRequest) throws(CollectionError) -> OpenedCollection
  {
    guard request.arguments.count == 1, request.arguments[0] != standardInput else {
      return try loadList(request)
    }
    let named: FilePath = path(from: request.arguments[0])
    return try isFolder(named)
      ? loadFolder(named.absolute, request) : loadFile(named.absolute, request)
  }

  private static func loadFolder(_ folder: FilePath, _ request: CollectionRequest)
    throws(CollectionError) -> OpenedCollection
  {
    let scan: FolderScan = try FolderScan(folder, recursive: request.recursive)
    guard scan.names.count > 0 else {
      throw .emptyFolder(folder, hasSubfolders: scan.hasSubfolders && !request.recursive)
    }
    return arrange(scan.names, in: folder, title: folder.lastComponent.text, request)
  }

  private static func loadFile(_ file: FilePath, _ request: CollectionRequest) -> OpenedCollection {
    let folder: FilePath = file.parent
    let name: [UInt8] = file.lastComponent.bytes
    var names: NameList = NameList()
    var index: Int = 0
    // A file may be readable in a folder that can't be listed.
    if var scan: FolderScan = try? FolderScan(folder, recursive: request.recursive) {
      index = scan.include(name)
      names = scan.names
    } else {
      names.append(name)
    }
    return arrange(names, in: folder, title: folder.lastComponent.text, request, opening: index)
  }

  /// A wrong argument is an error. A wrong line in a list only gets a failed cell, since lists
  /// are long and go stale.
  private static func loadList(_ request: CollectionRequest) throws(CollectionError)
    -> OpenedCollection
  {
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
        }
      }
    }
    guard foundCount > 0 else { throw firstFault ?? .nothingListed }
    return arrange(paths, in: FilePath(""), title: title(for: paths), request, isOrdered: true)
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
