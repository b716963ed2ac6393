import Model

/// The collection as it stood at one moment: subfolders first, then pictures. It shares its
/// storage with the library, so it costs the same to hand over at any size.
package struct Listing: Sendable {
  /// How a listing follows from the one before.
  package enum Change: Equatable, Sendable {
    /// For each old index, the new one or -1; a renamed file keeps its identity. `changed` holds
    /// the new indices whose content must be loaded again.
    case rearranged(newIndexOfOld: [Int32], changed: [Int])
    case entered
    /// With the folder that was left, unless it is gone.
    case wentUp(folderIndex: Int?)
    /// Another collection, or the first, with the picture to open when one file was named.
    case replaced(openIndex: Int?)
  }

  package struct Section: Equatable, Sendable {
    package var start: Int
    /// Such as "November 2025".
    package var title: String
  }

  /// Counts the listings, from 0.
  package let generation: Int
  package let change: Change
  package let album: Album
  package let folderCount: Int
  /// The number of pictures, before any filter.
  package let totalCount: Int
  package var marked: Set<Int>
  /// The number of marked pictures, before any filter.
  package var markedCount: Int
  /// The months, in date order only. The subfolders come before the first.
  package let sections: [Section]
  /// Nil is the order in which a list or feed gave them.
  package let order: CollectionOrder?
  package let reversed: Bool
  package let filter: String
  package let showsOnlyMarked: Bool
  package let canGoUp: Bool
  /// By index: the date that the order goes by, if it does.
  package let date: @Sendable (Int) -> LocalTime?

  package var pictures: Range<Int> { folderCount..<album.count }

  /// Such as "20 November 2025", in the orders by date and by time modified.
  package func dateText(at index: Int) -> String? {
    pictures.contains(index) ? date(index)?.dayText : nil
  }
}
