import Model
import Posix

/// What is remembered of the folders that were left.
struct FolderHistory {
  /// The way back up, with the nearest last.
  var parents: [any Source] = []
  /// By folder, so that going up shows the tiles as they were.
  var covers: [Location: Location] = [:]
  var counts: [Location: Int] = [:]
  /// The folder that was last gone up from, whose tile a parent on a server shows once it is listed.
  var lastLeft: Location?
  private var marked: [(folder: Location?, pictures: [Location])] = []
  /// The folders that `Request.showLibrary` goes by. Nil where it can't be asked for.
  let libraryTops: [FilePath]?

  private let wasDropped: Bool

  init(opening source: any Source, wasDropped: Bool = false) {
    libraryTops = (source as? FolderSource)?.libraryTops
    self.wasDropped = wasDropped
  }

  /// Whether the collection that the command line named has been left.
  var hasMoved: Bool { wasDropped || !marked.isEmpty }

  /// The timeline and a folder can show the same file.
  mutating func unmark(where isUnmarked: (Location) -> Bool) {
    for index in marked.indices { marked[index].pictures.removeAll(where: isUnmarked) }
  }

  mutating func leave(_ folder: Location?, marked pictures: [Location]) {
    if let index = marked.firstIndex(where: { $0.folder == folder }) {
      marked[index].pictures = pictures
    } else {
      marked.append((folder, pictures))
    }
  }

  /// Files elsewhere aren't watched, so each is looked for.
  func allMarked(here pictures: [Location], in folder: Location?) -> [Location] {
    var whole: FolderHistory = self
    whole.leave(folder, marked: pictures)
    return whole.marked.flatMap {
      $0.folder == folder ? $0.pictures : $0.pictures.filter { $0.path?.isKnownToBeMissing != true }
    }
  }
}
