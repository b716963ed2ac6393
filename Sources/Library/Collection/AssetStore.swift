import Glibc
import Model
import Posix

/// Finds an asset by identity, and is cheap to copy into a snapshot.
///
/// What was first listed is never copied or changed: later changes lie on top of it.
struct AssetStore: Sendable {
  private let original: Contents
  /// For a collection of files, the paths behind `original`, which can be gone over without making
  /// any asset. They are relative to `prefix`, which is empty or ends in a slash.
  private let names: NameList?
  private let prefix: [UInt8]
  private var edits: AssetTable<Asset?> = AssetTable(blank: nil)
  private var edited: IDSet = IDSet()

  init(_ contents: Contents, scan: FileScan?) {
    original = contents
    names = scan?.names
    prefix = scan?.base.appending("").bytes ?? []
  }

  subscript(id: AssetID) -> Asset {
    get { edits[id] ?? original[id.number] }
    set {
      edits[id] = newValue
      edited.insert(id)
    }
  }

  /// For an asset that nobody will ask for again.
  mutating func drop(_ id: AssetID) { if edited.contains(id) { edits[id] = nil } }

  /// Tells a location from any other, in few bytes.
  func key(for location: Location) -> ArraySlice<UInt8> {
    guard let path = location.path else { return ArraySlice(location.uri.utf8) }
    return path.bytes.starts(with: prefix) ? path.bytes[prefix.count...] : path.bytes[...]
  }

  func key(of id: AssetID) -> ArraySlice<UInt8> {
    edited.contains(id) || names == nil ? key(for: self[id].primary) : names?[id.number] ?? []
  }

  func sortedByName(_ ids: [AssetID]) -> [AssetID] {
    var list = NameList()
    for id in ids {
      let asset: Asset? = names == nil ? self[id] : nil
      if let asset, asset.title != nil || asset.primary.path == nil {
        list.append(asset.name.utf8)
      } else {
        list.append(key(of: id))
      }
    }
    return NaturalOrder.sort(list).map { ids[$0] }
  }

  func precedesByName(_ first: AssetID, _ second: AssetID) -> Bool {
    sortedByName([second, first])[0] == first && first != second
  }

  /// Those of `ids` whose paths begin with these bytes.
  func filter(_ ids: [AssetID], beginningWith start: FilePath) -> [AssetID] {
    func slowly(_ id: AssetID) -> Bool {
      self[id].primary.path?.bytes.starts(with: start.bytes) == true
    }
    guard let names, start.bytes.starts(with: prefix) || prefix.starts(with: start.bytes)
    else { return ids.filter(slowly) }
    let wanted = Array(start.bytes.dropFirst(prefix.count))
    let starts: [Int] = names.starts
    return names.bytes.withUnsafeBytes { bytes in
      ids.filter { id in
        guard !edited.contains(id), let first = bytes.baseAddress else { return slowly(id) }
        return starts[id.number + 1] - starts[id.number] >= wanted.count
          && memcmp(first + starts[id.number], wanted, wanted.count) == 0
      }
    }
  }
}
