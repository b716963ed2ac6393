/// What the library has to tell. Indices refer to the latest listing taken, so none may be skipped.
package enum LibraryUpdate: Sendable {
  case listing(Listing)
  case marks(MarkChange)
  case notice(LibraryNotice)
  /// Dates are being read. The last report has `done == total`, and quick runs make none.
  case indexing(done: Int, total: Int)
  case details(PictureDetails)
}

/// Marks changed, and the listing is otherwise the same.
package struct MarkChange: Equatable, Sendable {
  /// Replaces `Listing.marked`.
  package var marked: Set<Int>
  /// The indices that gained or lost a mark, in order.
  package var changed: [Int]
  /// Replaces `Listing.markedCount`.
  package var markedCount: Int
}

package struct LibraryNotice: Equatable, Sendable {
  /// One line, for the user.
  package var text: String
  package var isError: Bool = false
  /// Whether `undo` would take back what this tells of.
  package var canUndo: Bool = false
  /// After an undo, the indices of the pictures that came back, in order.
  package var restored: [Int] = []

  init(_ text: String, isError: Bool = false, canUndo: Bool = false, restored: [Int] = []) {
    // File names and a command's output may hold line breaks and terminal codes.
    self.text = String(
      String.UnicodeScalarView(
        text.unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }))
    self.isError = isError
    self.canUndo = canUndo
    self.restored = restored
  }
}
