import Model
import Posix

/// What is remembered of the folders that were left.
struct Trail {
  /// The way back up, with the nearest last.
  var parents: [FilePath] = []
  /// By folder, so that going up shows the tiles as they were.
  var covers: [FilePath: FilePath] = [:]
  private var marked: [(folder: FilePath?, items: [Item])] = []

  mutating func leave(_ folder: FilePath?, marked items: [Item]) {
    if let index = marked.firstIndex(where: { $0.folder == folder }) {
      marked[index].items = items
    } else {
      marked.append((folder, items))
    }
  }

  /// Files elsewhere aren't watched, so each is looked for.
  func allMarked(here items: [Item], in folder: FilePath?) -> [Item] {
    var whole: Trail = self
    whole.leave(folder, marked: items)
    return whole.marked.flatMap {
      $0.folder == folder ? $0.items : $0.items.filter { $0.image.path?.status != nil }
    }
  }
}
