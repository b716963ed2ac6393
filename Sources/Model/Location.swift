import Posix

/// Where a file comes from.
package enum Location: Hashable, Sendable {
  /// An absolute path.
  case file(FilePath)
  /// A drawing that the program makes, by name.
  case builtIn(String)
  /// An http or https address.
  case remote(String)

  package var path: FilePath? { if case .file(let path) = self { path } else { nil } }

  /// The last part of the path or address. Empty for a feed's item that has no address.
  package var name: String {
    switch self {
    case .file(let path): return path.lastComponent.text
    case .builtIn(let name): return name
    case .remote(let address):
      let path: Substring = address.prefix { $0 != "?" && $0 != "#" }
      guard let last = path.split(separator: "/").last else { return "" }
      return FileURI.decode(Array("file:///\(last)".utf8))?.lastComponent.text ?? String(last)
    }
  }

  /// Of the folder that holds it.
  package var folderName: String? {
    switch self {
    case .file(let path): return path.parent.lastComponent.text
    case .builtIn: return nil
    case .remote(let address):
      // The first two are the scheme and the host.
      let folders: [Substring] = address.prefix { $0 != "?" }.split(separator: "/").dropFirst(2)
        .dropLast()
      // The folder of a Nextcloud share is named by its secret.
      guard folders.dropLast().suffix(3) != ["public.php", "dav", "files"] else { return nil }
      return folders.last.map { Location.remote(String($0)).name }
    }
  }

  /// A percent-encoded `file://` address, the web address, or `builtin:NAME`.
  package var uri: String {
    switch self {
    case .file(let path): FileURI.encode(path)
    case .builtIn(let name): "builtin:\(name)"
    case .remote(let address): address
    }
  }

  /// What another program is given: the path of a file, else the address.
  package var argument: [UInt8] { path?.bytes ?? Array(uri.utf8) }
}
