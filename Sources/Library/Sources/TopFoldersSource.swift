import Model
import Posix

/// The several folders of a library, as tiles.
struct TopFoldersSource: Source {
  let tops: [FilePath]

  var name: String { "Folders" }
  var capabilities: Capabilities { [] }
  /// A name for the history of marks, where nil is the timeline's.
  var folder: Location? { .builtIn(name) }

  func list(until cancellation: Cancellation) -> Contents {
    var contents = Contents(title: name, assets: [])
    contents.folders = tops.map(Location.file)
    return contents
  }

  func entering(_ folder: Location) -> (any Source)? { folder.path.map { FolderSource($0) } }
}
