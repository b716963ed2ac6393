import Model
import Posix

/// The assets of one collection, each under an identity that it keeps through renames.
///
/// What was first listed is never copied or changed: later changes lie on top of it.
struct Inventory: Sendable {
  /// Finds an asset by identity, and is cheap to copy into a snapshot.
  struct Assets: Sendable {
    fileprivate let original: Contents
    fileprivate var edits: [AssetID: Asset] = [:]

    subscript(id: AssetID) -> Asset { edits[id] ?? original[id.number] }
  }

  /// One identity without an allocation, and those of any other cells that show the same file.
  private struct Twins {
    let first: AssetID
    var others: [AssetID] = []
  }

  private(set) var assets: Assets
  /// In the order given.
  private(set) var pictures: [AssetID]
  /// By name.
  private(set) var folders: [AssetID] = []
  private var nextID: AssetID
  private var picturesByName: [AssetID]?
  private var removed: Set<AssetID> = []
  /// Made on first use, since just looking needs none.
  private var lookup: [Location: Twins]?
  /// Pictures that may come back, and then take their old places.
  private var departed: [Location: [AssetID]] = [:]

  init(_ contents: Contents, collection: Int) {
    func id(_ number: Int) -> AssetID { AssetID(collection: collection, number: number) }
    assets = Assets(original: contents)
    pictures = (0..<contents.count).map(id)
    nextID = id(contents.count)
    picturesByName = contents.byName?.map(id)
    changeFolders(adding: contents.folders)
  }

  /// Nil for an identity from another collection, or one that has gone.
  func asset(_ id: AssetID) -> Asset? {
    id.collection == nextID.collection && id < nextID && !removed.contains(id) ? assets[id] : nil
  }

  mutating func byName() -> [AssetID] {
    let sorted: [AssetID] = picturesByName ?? sortedByName(pictures)
    picturesByName = sorted
    return sorted
  }

  /// Finds pictures, never folders.
  mutating func ids(of location: Location) -> [AssetID] {
    if lookup == nil {
      lookup = Dictionary(minimumCapacity: pictures.count)
      for id in pictures { register(id) }
    }
    return lookup?[location].map { [$0.first] + $0.others } ?? []
  }

  /// At least those whose paths begin so.
  func pictures(beginningWithAny starts: [FilePath]) -> [AssetID] {
    guard starts.count <= 16 else { return pictures }
    return pictures.filter { id in
      let path: [UInt8] = assets[id].primary.path?.bytes ?? []
      return starts.contains { path.starts(with: $0.bytes) }
    }
  }

  func hasDeparted(_ location: Location) -> Bool { departed[location] != nil }

  /// Adds pictures that aren't here, and returns their identities.
  mutating func add(_ locations: [Location]) -> [AssetID] {
    var added: [AssetID] = []
    for location in locations {
      for id in departed.removeValue(forKey: location) ?? [newID()] {
        assets.edits[id] = Asset(location)
        removed.remove(id)
        register(id)
        added.append(id)
      }
    }
    guard !added.isEmpty else { return [] }
    pictures = (pictures + added).sorted()
    picturesByName = nil
    return added
  }

  /// Removes pictures, and returns their identities.
  mutating func remove(_ locations: [Location], keepingPlaces: Bool) -> Set<AssetID> {
    var gone: Set<AssetID> = []
    for location in locations {
      let found: [AssetID] = ids(of: location)
      guard !found.isEmpty else { continue }
      if keepingPlaces { departed[location] = found }
      lookup?[location] = nil
      gone.formUnion(found)
    }
    guard !gone.isEmpty else { return [] }
    retire(gone)
    pictures.removeAll(where: gone.contains)
    picturesByName?.removeAll(where: gone.contains)
    return gone
  }

  /// Gives a picture a name that no other has, and returns its identities.
  mutating func rename(_ old: Location, to new: Location) -> [AssetID] {
    let found: [AssetID] = ids(of: old)
    lookup?[old] = nil
    for id in found {
      assets.edits[id] = Asset(new)
      register(id)
      picturesByName = nil
    }
    return found
  }

  /// Takes the pictures and order of a new listing. Returns the identities of those that are gone.
  mutating func replace(with contents: Contents) -> Set<AssetID> {
    var unmatched = Dictionary(grouping: pictures.reversed()) { assets[$0].primary }
    var edits: [AssetID: Asset] = assets.edits.filter(\.value.isFolder)
    let listed: [AssetID] = (0..<contents.count).map {
      let asset: Asset = contents[$0]
      let id: AssetID = unmatched[asset.primary]?.popLast() ?? newID()
      edits[id] = asset
      return id
    }
    (pictures, assets.edits, picturesByName, lookup) = (listed, edits, nil, nil)
    let gone = Set(unmatched.values.joined())
    retire(gone)
    return gone
  }

  // MARK: Subfolders

  var folderIDs: [Location: AssetID] {
    Dictionary(folders.map { (assets[$0].primary, $0) }) { first, _ in first }
  }

  mutating func changeFolders(adding locations: [Location], removing gone: Set<AssetID> = []) {
    guard !locations.isEmpty || !gone.isEmpty else { return }
    retire(gone)
    folders.removeAll(where: gone.contains)
    for location in locations {
      let id: AssetID = newID()
      assets.edits[id] = Asset(location, kind: .folder)
      folders.append(id)
    }
    folders = sortedByName(folders)
  }

  mutating func setFolder(_ id: AssetID, at location: Location, cover: FilePath?) {
    let isRenamed: Bool = assets[id].primary != location
    assets.edits[id] = Asset(location, kind: .folder, thumbnail: cover.map(Location.file))
    if isRenamed { folders = sortedByName(folders) }
  }

  // MARK: Bookkeeping

  private mutating func newID() -> AssetID {
    exchange(&nextID, with: AssetID(collection: nextID.collection, number: nextID.number + 1))
  }

  private mutating func retire(_ gone: Set<AssetID>) {
    for id in gone { assets.edits[id] = nil }
    removed.formUnion(gone)
  }

  private mutating func register(_ id: AssetID) {
    let location: Location = assets[id].primary
    if lookup?[location]?.others.append(id) == nil { lookup?[location] = Twins(first: id) }
  }

  private func sortedByName(_ ids: [AssetID]) -> [AssetID] {
    var names = NameList()
    // The folder that all the paths start with would only slow the sort.
    var paths: [[UInt8]] = ids.map {
      let asset: Asset = assets[$0]
      return (asset.title == nil ? asset.primary.path?.bytes : nil) ?? Array(asset.name.utf8)
    }
    let shared: [UInt8] = paths.first.map { FilePath(bytes: $0).parent.appending("").bytes } ?? []
    let skipped: Int = paths.allSatisfy { $0.starts(with: shared) } ? shared.count : 0
    for path in paths { names.append(path.dropFirst(skipped)) }
    paths = []
    return NaturalOrder.sort(names).map { ids[$0] }
  }
}
