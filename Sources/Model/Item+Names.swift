import Posix

extension Item {
  /// The title, or else the file's name.
  package var name: String {
    if let title { return title }
    switch image {
    case .file(let path): return path.lastComponent.text
    case .builtIn(let name): return name
    case .remote(let address):
      let path: Substring = address.prefix { $0 != "?" && $0 != "#" }
      let last: Substring = path.split(separator: "/").last ?? path
      return FileURI.decode(Array("file:///\(last)".utf8))?.lastComponent.text ?? String(last)
    }
  }

  /// A percent-encoded `file://` address, the web address, or `builtin:NAME`.
  package var uri: String {
    switch folder.map(Location.file) ?? image {
    case .file(let path): FileURI.encode(path)
    case .builtIn(let name): "builtin:\(name)"
    case .remote(let address): address
    }
  }
}
