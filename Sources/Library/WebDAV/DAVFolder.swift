import Model
import Posix
import Web

/// What lies directly in one folder on a WebDAV server.
struct DAVFolder {
  typealias File = (name: [UInt8], stamp: FileStamp?)

  /// Pictures, videos and what belongs with them.
  private(set) var files: [File] = []
  private(set) var subfolders: [[UInt8]] = []
  /// Why the server couldn't be asked, if this is the saved listing.
  var staleReason: String?

  /// `path` is the one that was asked for. Only the last name is taken from each entry, since a
  /// server behind a proxy may know itself by another host or prefix. So no entry can lead elsewhere.
  init(_ entries: [DAVEntry], path: String) {
    let paths: [[[UInt8]]] = entries.map { Self.names(in: $0.reference) }
    let asked: [[UInt8]] = Self.names(in: path)
    let shortest: Int? = paths.indices.filter { entries[$0].isFolder }.min {
      paths[$0].count < paths[$1].count
    }
    let isAsAsked: Bool = paths.allSatisfy { $0.starts(with: asked) }
    let own: [[UInt8]] = isAsAsked ? asked : shortest.map { paths[$0] } ?? asked
    var seen: Set<[UInt8]> = []
    for (entry, names) in zip(entries, paths) {
      let isRelative: Bool = names.count == 1 && !entry.reference.contains("/")
      guard isRelative || names.dropLast().elementsEqual(own), let name = names.last,
        name.first.map({ $0 != UInt8(ascii: ".") }) == true, !name.contains(FilePath.separator),
        seen.insert(name).inserted
      else { continue }
      let hint = FileNameHint(name[...])
      if entry.isFolder {
        if !JunkFolder.isNamed(name) { subfolders.append(name) }
      } else if hint.isShown || (hint == .unknown && entry.mediaType.hasPrefix("image/")) {
        files.append(
          (
            name,
            entry.modified.map {
              FileStamp(byteCount: entry.byteCount ?? 0, seconds: $0, nanoseconds: 0)
            }
          ))
      }
    }
  }

  /// One for each shot, with its name. `address` is the folder's, and ends in a slash.
  ///
  /// Names alone decide what belongs together, since to look inside would be to download everything.
  func shots(at address: String) -> [(name: [UInt8], asset: Asset)] {
    func location(_ path: FilePath) -> Location {
      .remote(address + DAVAddress.escaped(path.bytes))
    }
    let names = NameList(files.map(\.name))
    let paths: [FilePath] = files.map { FilePath(bytes: $0.name) }
    let (parts, index) = (ShotParts.find(among: names), CompanionIndex(paths))
    let clips: [ArraySlice<UInt8>: [FilePath]] = Dictionary(
      grouping: parts.sorted().map { paths[$0] }.filter { FileNameHint($0) == .video },
      by: AppleName.sharedStem)
    return files.indices.filter { !parts.contains($0) }.map { place in
      var found: [CompanionIndex.Part] = index.parts(of: paths[place], links: ShotLinks())
      if FileNameHint(paths[place]) != .video {
        let originals: [FilePath] = found.filter { $0.role == .original }.map(\.path)
        found += (clips[AppleName.sharedStem(of: paths[place])] ?? []).prefix(1).map {
          ($0, .motion)
        }
        found += originals.compactMap { clips[AppleName.sharedStem(of: $0)]?.first }.prefix(1).map {
          ($0, .originalMotion)
        }
      }
      var asset = Asset(location(paths[place]))
      asset.companions = found.map { Asset.Companion(role: $0.role, location: location($0.path)) }
      asset.listedStamp = files[place].stamp
      return (files[place].name, asset)
    }
  }

  /// Of a path or a whole address. Some servers leave `#` and `?` in names unescaped.
  private static func names(in reference: String) -> [[UInt8]] {
    let parts: [Substring.UTF8View] = reference[...].utf8.split(separator: FilePath.separator)
    let isWhole: Bool = ["http", "https"].contains(WebAddress.scheme(of: reference))
    return parts.dropFirst(isWhole ? 2 : 0).map { DAVAddress.decoded(Substring($0)) }
  }
}
