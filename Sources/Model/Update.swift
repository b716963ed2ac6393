/// What the library has to tell.
package enum Update: Sendable {
  case snapshot(Snapshot)
  /// The last snapshot again, with other attributes. Nothing has moved.
  case attributes(Snapshot)
  case notice(Notice)
  /// From 0 to 1 while the collection is being indexed, and then nil. Quick runs make no report.
  case indexing(Double?)
  /// These have a miniature that they lacked, or another one.
  case miniatures([AssetID])
  case details(PictureDetails, of: AssetID)
  /// When it was taken, or else modified. Nil if it can't be read.
  case date(LocalTime?, of: AssetID)
  /// Whether `Request.undo` has something to take back. It hasn't, until this says so.
  case canUndo(Bool)
  case chips([Chip])
  case listing(Listing)
}

/// One line for the user.
package struct Notice: Equatable, Sendable {
  package let text: String
  package let isError: Bool
  /// Whether `undo` would take back what this tells of.
  package let canUndo: Bool
  /// The first picture that came back, from an undo or from a trash that failed.
  package let restored: AssetID?
  /// From 0 to 1, for work that is going on and can be cancelled. Another notice tells of its end.
  package var progress: Double?

  package init(
    _ text: String, isError: Bool = false, canUndo: Bool = false, restored: AssetID? = nil
  ) {
    // File names and a command's output may hold line breaks and terminal codes.
    self.text = String(
      String.UnicodeScalarView(
        text.unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }))
    self.isError = isError
    self.canUndo = canUndo
    self.restored = restored
  }
}
