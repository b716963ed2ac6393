import Posix

/// What opens when nothing is named.
package enum PicturesFolder {
  /// The user's Pictures folder, in whatever language it is named, when it exists.
  package static func find() -> FilePath? {
    guard let home = FilePath(environment: "HOME") else { return nil }
    return find(
      home: home,
      configuration: FilePath(environment: "XDG_CONFIG_HOME") ?? home.appending(".config"))
  }

  /// Whether there is a picture in the folder, at any depth.
  package static func holdsPictures(_ folder: FilePath) -> Bool {
    FolderScan.findsPicture(under: folder)
  }

  package static func find(home: FilePath, configuration: FilePath) -> FilePath? {
    let settings: [UInt8] = configuration.appending("user-dirs.dirs").contents(upTo: 1 << 16)
    let folder: FilePath =
      (picturesSetting(in: settings, home: home) ?? home.appending("Pictures")).absolute
    // Pointing it at the home folder is how the setting says that there is none.
    return folder != home.absolute && folder.status?.isFolder == true ? folder : nil
  }

  /// Reads the last line like `XDG_PICTURES_DIR="$HOME/Bilder"`.
  static func picturesSetting(in settings: [UInt8], home: FilePath) -> FilePath? {
    let key: [UInt8] = Array("XDG_PICTURES_DIR=\"".utf8)
    guard
      let line = LineSplitter.split(settings)
        .map({ $0.drop { $0 <= UInt8(ascii: " ") } }).last(where: { $0.starts(with: key) })
    else { return nil }
    var rest: ArraySlice<UInt8> = line.dropFirst(key.count)
    var path = FilePath("")
    if rest.starts(with: "$HOME".utf8) {
      path = home
      rest = rest.dropFirst("$HOME".utf8.count)
    }
    while let byte = rest.popFirst(), byte != UInt8(ascii: "\"") {
      path.bytes.append(byte == UInt8(ascii: "\\") ? rest.popFirst() ?? byte : byte)
    }
    return path.isAbsolute ? path : nil
  }
}
