import Layout

/// Pixels that the gallery would like to have.
package struct Want: Hashable {
  /// Sizes are in pixels of the screen.
  package enum Detail: Hashable {
    /// Enough to aspect-fill this size.
    case thumbnail(covering: Size)
    /// The whole picture, fitted inside this size.
    case full(within: Size)
    case tile(TilePyramid.Tile)
    /// Only what has been loaded already.
    case held
  }

  package var id: AssetID
  package var detail: Detail
  /// False for what is only fetched ahead.
  package var isVisible: Bool

  @inlinable package init(id: AssetID, detail: Detail, isVisible: Bool) {
    self.id = id
    self.detail = detail
    self.isVisible = isVisible
  }
}
