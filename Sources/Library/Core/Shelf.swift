import Model
import Posix

/// The items of one place. Each has an identity, a number that it keeps through renames.
///
/// What was first listed is never copied or changed: later changes lie on top of it.
struct Shelf: Sendable {
  /// Finds an item by identity, and is cheap to copy into a listing.
  struct Items: Sendable {
    let original: Album
    fileprivate(set) var edits: [Int: Item] = [:]

    subscript(identity: Int) -> Item { edits[identity] ?? original[identity] }
  }

  private(set) var items: Items
  /// In the order given.
  private(set) var pictures: [Int]
  /// By name.
  private(set) var folders: [Int] = []
  private var nextIdentity: Int
  private var picturesByName: [Int]?
  /// Made on first use, since just looking needs none. A list may name a file twice.
  private var lookup: [Location: Identities]?
  /// Pictures that may come back, and then take their old places.
  private var departed: [Location: [Int]] = [:]

  /// One identity without an allocation, and any twins.
  private struct Identities {
    let first: Int
    var others: [Int] = []
  }

  init(_ album: Album, byName: [Int]? = nil) {
    items = Items(original: album)
    pictures = Array(0..<album.count)
    nextIdentity = album.count
    picturesByName = byName
  }

  mutating func byName() -> [Int] {
    let sorted: [Int] = picturesByName ?? sortedByName(pictures)
    picturesByName = sorted
    return sorted
  }

  /// Finds pictures, never folders.
  mutating func identities(of source: Location) -> [Int] {
    if lookup == nil {
      lookup = Dictionary(minimumCapacity: pictures.count)
      for identity in pictures { register(identity) }
    }
    return lookup?[source].map { [$0.first] + $0.others } ?? []
  }

  func hasDeparted(_ source: Location) -> Bool { departed[source] != nil }

  /// Adds pictures that aren't here, and returns their identities.
  mutating func add(_ sources: [Location]) -> [Int] {
    var added: [Int] = []
    for source in sources {
      for identity in departed.removeValue(forKey: source) ?? [newIdentity()] {
        items.edits[identity] = Item(image: source)
        register(identity)
        added.append(identity)
      }
    }
    guard !added.isEmpty else { return [] }
    pictures = (pictures + added).sorted()
    picturesByName = nil
    return added
  }

  /// Removes pictures, and returns their identities.
  mutating func remove(_ sources: [Location], keepingPlaces: Bool) -> Set<Int> {
    var removed: Set<Int> = []
    for source in sources {
      let found: [Int] = identities(of: source)
      guard !found.isEmpty else { continue }
      if keepingPlaces { departed[source] = found }
      lookup?[source] = nil
      removed.formUnion(found)
    }
    guard !removed.isEmpty else { return [] }
    for identity in removed { items.edits[identity] = nil }
    pictures.removeAll(where: removed.contains)
    picturesByName?.removeAll(where: removed.contains)
    return removed
  }

  /// Gives a picture a name that no other has, and returns its identities.
  mutating func rename(_ old: Location, to new: Location) -> [Int] {
    let found: [Int] = identities(of: old)
    lookup?[old] = nil
    for identity in found {
      items.edits[identity] = Item(image: new)
      register(identity)
      picturesByName = nil
    }
    return found
  }

  /// Takes the album's items and order. Returns the identities of the pictures that are gone.
  mutating func replace(with album: Album) -> Set<Int> {
    var gone: Set<Int> = Set(pictures)
    var edits: [Int: Item] = [:]
    let listed: [Int] = (0..<album.count).map {
      let item: Item = album[$0]
      let identity: Int = identities(of: item.image).first(where: gone.contains) ?? newIdentity()
      gone.remove(identity)
      edits[identity] = item
      return identity
    }
    (pictures, items.edits, picturesByName, lookup) = (listed, edits, nil, nil)
    return gone
  }

  // MARK: Subfolders

  var folderPaths: [FilePath: Int] {
    Dictionary(folders.compactMap { id in items[id].folder.map { ($0, id) } }) { first, _ in first }
  }

  mutating func changeFolders(adding paths: [FilePath], removing gone: Set<Int> = []) {
    guard !paths.isEmpty || !gone.isEmpty else { return }
    for identity in gone { items.edits[identity] = nil }
    folders.removeAll(where: gone.contains)
    for path in paths {
      let identity: Int = newIdentity()
      items.edits[identity] = Item(folder: path, cover: nil)
      folders.append(identity)
    }
    folders = sortedByName(folders)
  }

  mutating func setFolder(_ identity: Int, path: FilePath, cover: FilePath?) {
    let isRenamed: Bool = items[identity].folder != path
    items.edits[identity] = Item(folder: path, cover: cover)
    if isRenamed { folders = sortedByName(folders) }
  }

  // MARK: Bookkeeping

  private mutating func newIdentity() -> Int {
    defer { nextIdentity += 1 }
    return nextIdentity
  }

  private mutating func register(_ identity: Int) {
    let source: Location = items[identity].image
    if lookup?[source]?.others.append(identity) == nil {
      lookup?[source] = Identities(first: identity)
    }
  }

  private func sortedByName(_ identities: [Int]) -> [Int] {
    var names = NameList()
    // The folder that all the paths start with would only slow the sort.
    var paths: [[UInt8]] = identities.map {
      let item: Item = items[$0]
      return (item.title == nil ? item.image.path?.bytes : nil) ?? Array(item.name.utf8)
    }
    let shared: [UInt8] = paths.first.map { FilePath(bytes: $0).parent.appending("").bytes } ?? []
    let skipped: Int = paths.allSatisfy { $0.starts(with: shared) } ? shared.count : 0
    for path in paths { names.append(path.dropFirst(skipped)) }
    paths = []
    return NaturalOrder.sort(names).map { identities[$0] }
  }
}
