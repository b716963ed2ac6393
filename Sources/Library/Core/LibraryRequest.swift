import Model
import Posix

/// Pictures, named in a way that stays right when the collection changes before they are used.
package struct Selection: Sendable {
  private var parts: [@Sendable () -> [Location]]

  package init(_ sources: [Location]) { parts = [{ sources }] }

  /// Costs nothing until the library's thread uses it. Folders and stray indices are left out.
  package init(_ indices: some Sequence<Int> & Sendable, in listing: Listing) {
    parts = [{ indices.filter(listing.pictures.contains).map { listing.album[$0].image } }]
  }

  var sources: [Location] { parts.flatMap { $0() } }

  package mutating func append(_ other: Selection) { parts += other.parts }
}

package enum LibraryRequest: Sendable {
  case mark(Selection, Bool)
  /// Moves the pictures to the trash, as one step for `undo`.
  case trash(Selection)
  case undo
  /// Nil is the order in which a list or feed gave them.
  case setOrder(CollectionOrder?, reversed: Bool)
  /// Shows the names that hold every word of the text, ignoring case and accents.
  case setFilter(String)
  case showOnlyMarked(Bool)
  /// Opens an `Item.folder`. Like `goUp` and `open`, it clears both filters.
  case enter(FilePath)
  case goUp
  /// Replaces the collection with dropped paths or `file://` addresses.
  case open([[UInt8]])
  /// Takes a refreshed feed, whose items are matched with the old ones by source.
  case replace(Album)
  /// Draws a new random order, which doesn't begin with the given picture.
  case reshuffle(after: Location?)
  case details(of: Location)
  /// Runs a shell command on the marked pictures, or else on the given one.
  case runAction(String, orOn: Location?)
}
