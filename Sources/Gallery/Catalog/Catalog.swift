import Model

/// The collection: what is in it, in which order, and what is known of each picture.
///
/// Subfolders come first, then the pictures.
package struct Catalog {
  package enum Availability: Equatable {
    case ready
    case loading
    case failed(String)
  }

  package enum Order: String, CaseIterable {
    case name, date, modified, size, random
  }

  package struct Section {
    package var start: Int
    package var title: String

    package init(start: Int, title: String) {
      self.start = start
      self.title = title
    }
  }

  package let title: String
  package let count: Int
  package var availability: Availability = .ready
  package var folderCount: Int = 0
  /// Symbols are glyphs rather than pictures: they stay small, and stand on the bare ground.
  package var holdsSymbols: Bool = false
  package var isFeed: Bool = false
  /// False for a demo or a feed, which have nothing to trash.
  package var holdsFiles: Bool = true
  package var canGoUp: Bool = false
  /// Nil is the order in which a list or a feed gave them.
  package var order: Order?
  package var isReversed: Bool = false
  package var filter: String = ""
  package var showsOnlyMarked: Bool = false
  package var marked: Set<Int> = []
  package var sections: [Section] = []
  /// What the scrubber says at a picture, in an order that goes by date.
  package var dateText: (Int) -> String? = { _ in nil }
  /// From 0 to 1 while dates are being read.
  package var indexingProgress: Double?
  private let captions: (Int) -> Caption
  private var facts: [Int: PhotoFacts] = [:]

  package init(title: String, count: Int, captions: @escaping (Int) -> Caption) {
    self.title = title
    self.count = count
    self.captions = captions
  }

  package subscript(index: Int) -> PhotoFacts {
    get { facts[index] ?? PhotoFacts() }
    set { facts[index] = newValue == PhotoFacts() ? nil : newValue }
  }

  var indices: Range<Int> { 0..<count }
  var pictures: Range<Int> { folderCount..<count }
  var isFiltered: Bool { showsOnlyMarked || !filter.isEmpty }

  func isFolder(_ index: Int) -> Bool { index < folderCount }

  /// The picture nearest to an index that may be out of range.
  func picture(nearest index: Int) -> Int? {
    pictures.isEmpty ? nil : index.clamped(to: folderCount...count - 1)
  }

  func caption(of index: Int) -> Caption {
    var caption: Caption = captions(index)
    if isFolder(index) { return Caption(title: caption.title, subtitle: "Folder") }
    caption.subtitle = caption.subtitle ?? self[index].fileSize
    caption.date = caption.date ?? self[index].fileDate
    return caption
  }

  mutating func takeFacts(from old: Catalog, renumbering: Renumbering) {
    for (index, known) in old.facts {
      if let new = renumbering[index] { facts[new] = known }
    }
  }

  /// The place in `sections` of the one that holds a picture.
  func section(of index: Int) -> Int? { sections.lastIndex { $0.start <= index } }
}
