/// Where a picture comes from.
package enum PictureSource: Hashable, Sendable {
  /// An absolute path.
  case file(FilePath)
  /// A drawing that the program makes, by name.
  case builtIn(String)
  /// An http or https address.
  case remote(String)
}

/// One entry of a collection.
package struct Item: Equatable, Sendable {
  package var image: PictureSource
  /// A smaller copy for the grid, where a feed offers one.
  package var thumbnail: PictureSource?
  package var title: String?
  package var subtitle: String?
  package var date: String?
  package var text: String?

  package init(
    image: PictureSource, thumbnail: PictureSource? = nil, title: String? = nil,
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
