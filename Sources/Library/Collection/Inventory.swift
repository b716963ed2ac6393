import Model
import Posix

/// The assets of one collection, each under an identity that it keeps through renames.
struct Inventory: Sendable {
  /// Up to this many beginnings are looked for one by one.
  private static let fewCount: Int = 16

  private(set) var assets: AssetStore
  /// In the order given.
  private(set) var pictures: [AssetID]
  /// By name.
  private(set) var folders: [AssetID] = []
  private var nextID: AssetID
  private var picturesByName: SortedIDs?
  private var removed: IDSet = IDSet()
  /// Made on first use, since just looking needs none.
  private var lookup: NameLookup?
  /// Pictures that may come back, and then take their old places.
  private var departed: [Location: [AssetID]] = [:]

  init(_ contents: Contents, scan: FileScan?, collection: Int) {
    func id(_ number: Int) -> AssetID { AssetID(collection: collection, number: number) }
    assets = AssetStore(contents, scan: scan?.names.count == contents.count ? scan : nil)
    pictures = (0..<contents.count).map(id)
    nextID = id(contents.count)
    picturesByName = contents.byName.map { SortedIDs($0.map(id)) }
    changeFolders(adding: contents.folders)
  }

  /// Nil for an identity from another collection, or one that has gone.
  func asset(_ id: AssetID) -> Asset? {
    id.collection == nextID.collection && id < nextID && !removed.contains(id) ? assets[id] : nil
  }

  mutating func byName() -> [AssetID] {
    if let mended = picturesByName?.mended(by: assets.precedesByName) { return mended }
    let sorted: [AssetID] = assets.sortedByName(pictures)
    picturesByName = SortedIDs(sorted)
    return sorted
  }

  /// Finds pictures, never folders.
  mutating func ids(of location: Location) -> [AssetID] {
    prepareLookup()
    var found: Set<AssetID> = []
    forEachPicture(withKey: assets.key(for: location)) { found.insert($0) }
    return found.sorted()
  }

  /// At least those whose paths begin so.
  func pictures(beginningWithAny starts: [FilePath]) -> [AssetID] {
    var distinct = Set(starts)
    if distinct.count > Self.fewCount {
      let shared: ArraySlice<UInt8> = distinct.reduce(starts[0].bytes[...]) {
        $0.prefix(zip($0, $1.bytes).prefix(while: ==).count { _ in true })
      }
      distinct = [FilePath(bytes: Array(shared))]
    }
    return distinct.flatMap { assets.filter(pictures, beginningWith: $0) }
  }

  /// The paths that are in only one of the collection and a fresh listing of its source.
  mutating func differences(from names: NameList, in base: FilePath) -> [FilePath] {
    prepareLookup()
    var seen = IDSet()
    var different: [FilePath] = []
    for index in 0..<names.count {
      var isKnown = false
      forEachPicture(withKey: names[index]) {
        seen.insert($0)
        isKnown = true
      }
      if !isKnown { different.append(base.appending(names[index])) }
    }
    return different + pictures.compactMap { seen.contains($0) ? nil : assets[$0].primary.path }
  }

  /// Above the number of every asset so far.
  var nextNumber: Int { nextID.number }

  func hasDeparted(_ location: Location) -> Bool { departed[location] != nil }

  /// Adds pictures that aren't here, and returns their identities.
  mutating func add(_ locations: [Location]) -> [AssetID] {
    let firstNew: AssetID = nextID
    var added: [AssetID] = []
    for location in locations {
      for id in departed.removeValue(forKey: location) ?? [newID()] {
        removed.remove(id)
        pictures.append(id)
        setPicture(id, at: location)
        added.append(id)
      }
    }
    if added.contains(where: { $0 < firstNew }) { pictures.sort() }
    return added
  }

  /// Removes pictures, and returns their identities.
  mutating func remove(_ locations: [Location], keepingPlaces: Bool) -> Set<AssetID> {
    var gone: Set<AssetID> = []
    for location in locations {
      let found: [AssetID] = ids(of: location)
      if keepingPlaces, !found.isEmpty { departed[location] = found }
      gone.formUnion(found)
    }
    guard !gone.isEmpty else { return [] }
    retire(gone)
    pictures.removeAll(where: removed.contains)
    return gone
  }

  /// Gives a picture a name that no other has, and returns its identities.
  mutating func rename(_ old: Location, to new: Location) -> [AssetID] {
    let found: [AssetID] = ids(of: old)
    for id in found { setPicture(id, at: new) }
    return found
  }

  /// Takes the pictures, subfolders and order of a new listing. Returns the identities of the pictures
  /// that are gone, and of those that are listed otherwise than before.
  mutating func replace(with contents: Contents) -> (gone: Set<AssetID>, changed: Set<AssetID>) {
    var changed: Set<AssetID> = []
    var unmatched = Dictionary(grouping: pictures.reversed()) { assets[$0].primary }
    let listed: [AssetID] = (0..<contents.count).map {
      let asset: Asset = contents[$0]
      let known: AssetID? = unmatched[asset.primary]?.popLast()
      if let known, assets[known] == asset { return known }
      let id: AssetID = known ?? newID()
      changed.insert(id)
      assets[id] = asset
      return id
    }
    (pictures, lookup) = (listed, nil)
    picturesByName = contents.byName.map { SortedIDs($0.map { listed[$0] }) }
    let (old, new) = (folderIDs, Set(contents.folders))
    changeFolders(
      adding: contents.folders.filter { old[$0] == nil },
      removing: Set(old.filter { !new.contains($0.key) }.values))
    let gone = Set(unmatched.values.joined())
    retire(gone)
    return (gone, changed)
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
      assets[id] = Asset(location, kind: .folder)
      folders.append(id)
    }
    folders = assets.sortedByName(folders)
  }

  mutating func setFolder(_ id: AssetID, at location: Location, cover: Location?) {
    let isRenamed: Bool = assets[id].primary != location
    assets[id] = Asset(location, kind: .folder, thumbnail: cover)
    if isRenamed { folders = assets.sortedByName(folders) }
  }

  // MARK: Bookkeeping

  mutating func prepareLookup() {
    guard lookup == nil else { return }
    var made = NameLookup(capacity: pictures.count)
    for id in pictures { made.add(id.number, hash: Digest.of(assets.key(of: id))) }
    lookup = made
  }

  /// A picture that was renamed and back may come twice.
  private func forEachPicture(withKey key: ArraySlice<UInt8>, _ visit: (AssetID) -> Void) {
    lookup?.forEachCandidate(hash: Digest.of(key)) {
      let id = AssetID(collection: nextID.collection, number: $0)
      if !removed.contains(id), assets.key(of: id) == key { visit(id) }
    }
  }

  private mutating func setPicture(_ id: AssetID, at location: Location) {
    assets[id] = Asset(location)
    picturesByName?.place(id)
    if lookup?.isFull == true { lookup = nil }
    lookup?.add(id.number, hash: Digest.of(assets.key(for: location)))
  }

  private mutating func newID() -> AssetID {
    exchange(&nextID, with: AssetID(collection: nextID.collection, number: nextID.number + 1))
  }

  private mutating func retire(_ gone: Set<AssetID>) {
    for id in gone {
      assets.drop(id)
      removed.insert(id)
      picturesByName?.remove(id)
    }
  }
}
