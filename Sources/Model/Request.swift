import Posix

/// What the library can be asked. Requests are carried out in order, and name assets by identity,
/// so one that was made on an older snapshot still means the same pictures.
package enum Request: Equatable, Sendable {
  /// What a command is run on.
  package enum Subjects: Equatable, Sendable {
    case exactly([AssetID])
    /// Whatever the filter.
    case marked(orElse: AssetID?)
  }

  /// Which saved marks protect a picture from a trash.
  package enum Keepers: Sendable {
    /// The user has pointed at the picture, or agreed to trash what is marked.
    case none
    /// All but those that the user made in selecting these pictures.
    case outsideSelection
    case all
  }

  package enum Transfer: Sendable {
    case copy, move
  }

  case query(Query)
  /// Whether `Update.chips` are wanted.
  case suggest(Bool)
  case edit([AssetID], Edit)
  /// An edit that reaches what a filter hides too.
  case clearMarks
  /// Has the ratings and turns read of the pictures in and near the window.
  case judgements(of: ArraySlice<AssetID>)
  /// One step for `undo`. It takes no more than these, and less where the library finds a reason.
  case trash([AssetID], sparing: Keepers)
  case undo
  /// Takes one shot back out of the trash.
  case restore(FilePath)
  /// Whole shots, to a folder. One step for `undo`.
  case transfer([AssetID], Transfer, to: FilePath)
  /// Stops copying, moving, and the rating of many. What has been done stays.
  case cancel
  case list(Listing.Topic)
  /// Makes a folder, and lists it.
  case makeFolder(named: String, in: FilePath)
  case launch(application: String, on: [AssetID])
  /// Opens a subfolder. Like `goUp` and `open`, it clears both filters.
  case enter(AssetID)
  case goUp
  /// Switches between the timeline of all that is below the top folders, and those folders.
  case showLibrary(Bool)
  /// Has the collection indexed, beginning with these, which are in view.
  case index(first: ArraySlice<AssetID>)
  /// Replaces the collection with dropped paths or addresses.
  case open([[UInt8]])
  /// Lists a feed or a server again, out of sight, unless that is under way.
  case refresh
  /// Starts over with a feed that has nothing to show.
  case retry
  /// Draws a new random order, which doesn't begin with the given picture.
  case reshuffle(after: AssetID)
  /// The slide that a slideshow in random order has come to, and the day that it is.
  case presenting([AssetID], today: LocalTime?)
  case details(of: AssetID)
  /// Has the dates of some files read, out of turn.
  case dates(of: [AssetID])
  /// Runs a shell command.
  case run(String, on: Subjects)
}
