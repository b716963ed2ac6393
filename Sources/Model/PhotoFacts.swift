import Layout

/// What decoding has found out about a picture.
package struct PhotoFacts: Equatable {
  /// Pixels, after orientation.
  package var size: Size?
  package var isScalable: Bool = false
  package var isAnimated: Bool = false
  package var traits: ShotTraits = ShotTraits()
  /// Whether the full picture is at hand, and can be shown with no wait.
  package var isReady: Bool = false
  /// Why the thumbnail, or the full picture, can't be shown. In a feed they are separate files.
  package var thumbnailFailure: String?
  package var failure: String?
  /// For a picture whose caption has no subtitle or date of its own.
  package var fileSize: String?
  package var fileDate: String?

  package init(size: Size? = nil) { self.size = size }
}

extension PhotoFacts {
  /// Nil for a picture that has no tiles.
  package var pyramid: TilePyramid? {
    guard let size, !isAnimated, traits.kind != .video, failure == nil else { return nil }
    return TilePyramid(size: size, finestLevel: isScalable ? -16 : 0)
  }
}
