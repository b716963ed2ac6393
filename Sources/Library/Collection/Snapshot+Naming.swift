import Model
import Posix

extension Snapshot {
  /// The picture at that path, else the first whose path ends in it, else the shot that it is
  /// another file of.
  package func picture(named name: FilePath) -> AssetID? {
    func stem(_ path: FilePath) -> ArraySlice<UInt8> {
      path.bytes[..<(path.bytes.lastIndex(of: UInt8(ascii: ".")) ?? path.bytes.endIndex)]
    }
    func isEnd(_ end: ArraySlice<UInt8>, of path: ArraySlice<UInt8>) -> Bool {
      path.reversed().starts(with: end.reversed() + [UInt8(ascii: "/")])
    }
    let wanted: FilePath = name.absolute
    let file: FileVersion? = name.status.flatMap(FileVersion.init)
    var (byEnd, byStem): (AssetID?, AssetID?) = (nil, nil)
    for index in pictures {
      let primary: Location = self[index].primary
      let path: FilePath = primary.path ?? FilePath("/" + primary.name)
      if path == wanted { return ids[index] }
      if byEnd == nil, isEnd(name.bytes[...], of: path.bytes[...]) { byEnd = ids[index] }
      guard byStem == nil, stem(path.lastComponent) == stem(name.lastComponent) else { continue }
      // The same file may be reached through a link.
      let beside: FilePath = path.parent.appending(name.lastComponent.bytes)
      if let found = beside.status.flatMap(FileVersion.init),
        found == file || isEnd(name.bytes[...], of: beside.bytes[...])
      {
        byStem = ids[index]
      }
    }
    return byEnd ?? byStem
  }
}
