import Model
import Posix

/// One folder, list of files or album, with all that is known about its items.
struct Place: Sendable {
  /// Nil for an album.
  let gathering: Gathering?
  var title: String
  var shelf: Shelf
  /// The identity of the one file that was named.
  let opening: Int?

  // Each of these is by identity, and filled only when something needs it.
  var marked: Set<Int> = []
  var stamps: [Int: FileStamp] = [:]
  var dates: [Int: LocalTime] = [:]
  var searchTexts: [Int: SearchText] = [:]
  /// The pictures whose dates have been read, or are being read.
  var dated: Set<Int> = []
  /// The version of each file that was last announced as new or changed.
  var versions: [Int: FileVersion] = [:]

  init(_ gathering: Gathering) {
    let (folder, names): (FilePath, NameList) = (gathering.folder ?? FilePath(""), gathering.names)
    let album = Album(title: gathering.title, count: names.count) {
      Item(image: .file(folder.appending(names[$0])))
    }
    self.gathering = gathering
    title = gathering.title
    opening = gathering.opening
    shelf = Shelf(album, byName: gathering.folder == nil ? nil : NaturalOrder.sort(names))
    shelf.changeFolders(adding: gathering.subfolders)
  }

  init(_ album: Album) {
    gathering = nil
    title = album.title
    opening = nil
    shelf = Shelf(album)
  }

  var folder: FilePath? { gathering?.folder }

  func source(_ identity: Int) -> Location { shelf.items[identity].image }

  mutating func identities(of sources: [Location]) -> [Int] {
    sources.flatMap { shelf.identities(of: $0) }
  }

  mutating func remove(_ sources: [Location], keepingPlaces: Bool) {
    forget(shelf.remove(sources, keepingPlaces: keepingPlaces))
  }

  mutating func forget(_ identities: Set<Int>) {
    for identity in identities {
      marked.remove(identity)
      dates[identity] = nil
      versions[identity] = nil
      outdate(identity)
    }
  }

  /// Drops what depends on an item's name or content. Its old date stands until the new is read.
  mutating func outdate(_ identity: Int) {
    stamps[identity] = nil
    searchTexts[identity] = nil
    dated.remove(identity)
  }

  mutating func stamp(_ identity: Int) -> FileStamp? {
    if let known = stamps[identity] { return known }
    if stamps.isEmpty { stamps.reserveCapacity(shelf.pictures.count) }
    let stamp: FileStamp? = source(identity).path?.status.map(FileStamp.init)
    stamps[identity] = stamp
    return stamp
  }

  mutating func searchText(_ identity: Int) -> SearchText {
    if let known = searchTexts[identity] { return known }
    let text = SearchText(shelf.items[identity].name)
    searchTexts[identity] = text
    return text
  }
}
