import Posix

/// Names an asset through every change of order, filter and file name. No two in a run are alike.
///
/// Without `@usableFromInline`, other modules would call its `@inlinable` members after all.
@usableFromInline package struct AssetID: Hashable, Comparable, Sendable {
  @usableFromInline let bits: Int

  /// `collection` counts the collections of the run, and `number` the assets of that one.
  @inlinable package init(collection: Int, number: Int) { bits = collection << 32 | number }

  @inlinable package var collection: Int { bits >> 32 }
  @inlinable package var number: Int { bits & 0xFFFF_FFFF }

  // Spelled out so that other modules can inline them: every cell is looked up on every frame.
  @inlinable package func hash(into hasher: inout Hasher) { hasher.combine(bits) }
  @inlinable package static func == (left: AssetID, right: AssetID) -> Bool {
    left.bits == right.bits
  }
  @inlinable package static func < (left: AssetID, right: AssetID) -> Bool {
    left.bits < right.bits
  }
}

/// One shot with all its files, or a subfolder. Assets are made on demand from their `AssetID`, so
/// a huge collection stays small.
package struct Asset: Equatable, Sendable {
  package enum Kind: String, Sendable {
    /// A still that has a clip inside it is only known to be `live` once it has been decoded.
    case still, video, live, folder
  }

  /// A file that belongs with the primary one.
  package struct Companion: Equatable, Sendable {
    package enum Role: Sendable {
      case raw, sidecar
      /// A live photo's clip.
      case motion
      /// What the primary file is an edit of, and the clip of that.
      case original, originalMotion
    }

    package var role: Role
    package var location: Location

    package init(role: Role, location: Location) {
      self.role = role
      self.location = location
    }
  }

  package var kind: Kind
  /// The picture that is shown, or the folder.
  package var primary: Location
  /// A smaller copy that a feed offers for the grid, or a folder's cover.
  package var thumbnail: Location?
  package var companions: [Companion] = []
  /// Whether the primary file is named as a camera's raw file.
  package var isRaw: Bool = false
  /// Its size and time, as a server lists them.
  package var listedStamp: FileStamp?
  // Captions, shown as they are written.
  package var title: String?
  package var subtitle: String?
  package var date: String?
  package var text: String?

  package init(
    _ primary: Location, kind: Kind = .still, thumbnail: Location? = nil, title: String? = nil,
    subtitle: String? = nil, date: String? = nil, text: String? = nil
  ) {
    self.kind = kind
    self.primary = primary
    self.thumbnail = thumbnail
    self.title = title
    self.subtitle = subtitle
    self.date = date
    self.text = text
  }

  package var isFolder: Bool { kind == .folder }
  /// The file that has its moving pictures, if it has any.
  package var clip: Location { companion(.motion) ?? companion(.originalMotion) ?? primary }

  /// The shot as it was before an edit.
  package var unedited: Asset? {
    guard let original = companion(.original) else { return nil }
    var asset: Asset = self
    asset.primary = original
    asset.companions.removeAll { $0.role == .motion }
    if kind == .live, companion(.originalMotion) == nil { asset.kind = .still }
    return asset
  }

  package func companion(_ role: Companion.Role) -> Location? {
    companions.first { $0.role == role }?.location
  }

  /// The title, or else the file's name.
  package var name: String {
    let name: String = title ?? primary.name
    return name.isEmpty ? "Untitled" : name
  }
}
