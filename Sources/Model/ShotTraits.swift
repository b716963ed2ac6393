/// What sets a shot apart from a plain picture, by its files' names and by what decoding has found.
package struct ShotTraits: Equatable {
  package enum Raw {
    case none, alone, withPicture
  }

  package var kind: Asset.Kind = .still
  /// Of a video, in seconds.
  package var duration: Double?
  package var raw: Raw = .none
  /// Whether it is an edit, and the original is there too.
  package var hasOriginal: Bool = false

  package init() {}

  package init(of asset: Asset) {
    kind = asset.isFolder ? .still : asset.kind
    raw = asset.isRaw ? .alone : asset.companion(.raw) == nil ? .none : .withPicture
    hasOriginal = asset.companion(.original) != nil
  }
}
