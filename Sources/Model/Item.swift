import Posix

/// Where a picture comes from.
package enum Location: Hashable, Sendable {
  /// An absolute path.
  case file(FilePath)
  /// A drawing that the program makes, by name.
  case builtIn(String)
  /// An http or https address.
  case remote(String)

  package var path: FilePath? { if case .file(let path) = self { path } else { nil } }
}

/// One entry of a collection.
package struct Item: Equatable, Sendable {
  package var image: Location
  /// A smaller copy for the grid, where a feed offers one.
  package var thumbnail: Location?
  package var title: String?
  package var subtitle: String?
  package var date: String?
  package var text: String?
  /// Set for a subfolder. Its cover is both `image` and `thumbnail`; a nil `thumbnail` means that
  /// it has no cover, and then `image` is not a picture.
  package private(set) var folder: FilePath?

  package var isFolder: Bool { folder != nil }

  package init(folder: FilePath, cover: FilePath?) {
    self.init(
      image: .file(cover ?? folder), thumbnail: cover.map(Location.file),
      title: folder.lastComponent.text)
    self.folder = folder
  }

  package init(
    image: Location, thumbnail: Location? = nil, title: String? = nil,
    subtitle: String? = nil, date: String? = nil, text: String? = nil
  ) {
    self.image = image
    self.thumbnail = thumbnail
    self.title = title
    self.subtitle = subtitle
    self.date = date
    self.text = text
  }
}
