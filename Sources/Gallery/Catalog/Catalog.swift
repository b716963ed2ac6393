import Layout

/// The words that go with a picture.
package struct Caption: Equatable {
  package var title: String
  package var subtitle: String?
  package var date: String?
  package var text: String?

  package init(title: String, subtitle: String? = nil, date: String? = nil, text: String? = nil) {
    self.title = title
    self.subtitle = subtitle
    self.date = date
    self.text = text
  }
}

/// What decoding has found out about a picture.
package struct PhotoFacts: Equatable {
  /// Pixels, after orientation.
  package var size: Size?
  package var isScalable: Bool = false
  package var isAnimated: Bool = false
  /// Why the thumbnail, or the full picture, can't be shown. In a feed they are separate files.
  package var thumbnailFailure: String?
  package var failure: String?
  /// For a picture whose caption has no subtitle or date of its own.
  package var fileSize: String?
  package var fileDate: String?

  package init(size: Size? = nil) { self.size = size }
}

/// The collection: how many pictures there are, and what is known of each.
package struct Catalog {
  package enum Availability: Equatable {
    case ready
    case loading
    case failed(String)
  }

  package let title: String
  package let count: Int
  package let availability: Availability
  /// Symbols are glyphs rather than pictures: they stay small, and stand on the bare ground.
  package let holdsSymbols: Bool
  private let captions: (Int) -> Caption
  private var facts: [Int: PhotoFacts] = [:]

  package init(
    title: String, count: Int, availability: Availability = .ready, holdsSymbols: Bool = false,
    captions: @escaping (Int) -> Caption
  ) {
    self.title = title
    self.count = count
    self.availability = availability
    self.holdsSymbols = holdsSymbols
    self.captions = captions
  }

  package subscript(index: Int) -> PhotoFacts {
    get { facts[index] ?? PhotoFacts() }
    set { facts[index] = newValue }
  }

  var indices: Range<Int> { 0..<count }

  func caption(of index: Int) -> Caption {
    var caption: Caption = captions(index)
    caption.subtitle = caption.subtitle ?? self[index].fileSize
    caption.date = caption.date ?? self[index].fileDate
    return caption
  }

  /// What to say in place of the grid, if there is no grid to show.
  package var notice: String? {
    switch availability {
    case .loading: "Loading…"
    case .failed(let reason): reason
    case .ready: count == 0 ? "There are no pictures here yet" : nil
    }
  }

  var countText: String {
    "\(count.grouped) \(holdsSymbols ? "symbol" : "picture")\(count == 1 ? "" : "s")"
  }

  func positionText(of index: Int) -> String { "\((index + 1).grouped) of \(count.grouped)" }
}

extension Int {
  /// With a comma between thousands.
  fileprivate var grouped: String {
    self < 1000
      ? String(self) : (self / 1000).grouped + "," + String(self % 1000 + 1000).dropFirst()
  }
}
