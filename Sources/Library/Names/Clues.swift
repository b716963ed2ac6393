/// What a file says of which shot it belongs to.
struct Clues: Sendable {
  /// In milliseconds. An edit keeps its original's date, but either may have been moved by a time zone.
  private static let dateAllowance: Int = 86_400_000

  /// A digest of the identifier that both halves of a live photo hold, or 0.
  var identifier: Int = 0
  /// When it was taken, in milliseconds since 1970, or 0.
  var instant: Int = 0
  var isEmpty: Bool = false

  /// Whether they are of one shot. Nil when nothing tells.
  func agree(with other: Clues) -> Bool? {
    if identifier != 0, other.identifier != 0 { return identifier == other.identifier }
    guard instant != 0, other.instant != 0 else { return nil }
    return (instant &- other.instant).magnitude <= Self.dateAllowance
  }
}
