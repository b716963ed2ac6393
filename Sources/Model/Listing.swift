import Posix

/// Things to choose from, which the library has looked up.
package struct Listing: Equatable, Sendable {
  package enum Topic: Equatable, Sendable {
    /// Where a copy or a move might go: the recent folders, and the usual ones.
    case places
    case folder(FilePath)
    /// Those of the desktop that open these pictures.
    case applications([AssetID])
    /// What was trashed from the open collection, the latest first.
    case trashed
    /// Those of the pictures that are shown, by the alphabet.
    case keywords
  }

  package enum Target: Equatable, Sendable {
    case folder(FilePath)
    /// By the name of its desktop entry.
    case application(String)
    /// By its picture's path in the trash.
    case trashed(FilePath)
    /// What the search's text becomes.
    case search(String)
  }

  package struct Row: Equatable, Sendable {
    package let title: String
    package let detail: String
    package let target: Target

    package init(_ title: String, detail: String = "", _ target: Target) {
      self.title = title
      self.detail = detail
      self.target = target
    }
  }

  package let topic: Topic
  package let rows: [Row]
  /// Why there are no rows.
  package let failure: String?

  package init(_ topic: Topic, rows: [Row] = [], failure: String? = nil) {
    self.topic = topic
    self.rows = rows
    self.failure = failure
  }
}
