import Gallery
import Layout
import Library
import Model

// The library's values, in the gallery's terms.

extension Catalog {
  init(_ listing: Listing) {
    self.init(title: listing.album.title, count: listing.album.count) { [album = listing.album] in
      let item: Item = album[$0]
      return Caption(title: item.name, subtitle: item.subtitle, date: item.date, text: item.text)
    }
    folderCount = listing.folderCount
    canGoUp = listing.canGoUp
    order = listing.order.flatMap { Order(rawValue: $0.rawValue) }
    isReversed = listing.reversed
    filter = listing.filter
    showsOnlyMarked = listing.showsOnlyMarked
    marked = listing.marked
    sections = listing.sections.map { Section(start: $0.start, title: $0.title) }
    dateText = listing.dateText
  }
}

extension CatalogChange {
  init(_ change: Listing.Change) {
    switch change {
    case .rearranged(let newIndexOfOld, _): self = .rearranged(Renumbering(newIndexOfOld))
    case .entered: self = .enteredFolder
    case .wentUp(let index): self = .wentUp(from: index)
    case .replaced(let index): self = .replaced(start: index, inViewer: index != nil)
    }
  }
}

extension PictureDetails {
  /// `size` is in pixels.
  func rows(size: Size?) -> [PanelRow] {
    let pixels: String? = size.map {
      let megapixels: Double = ($0.width * $0.height / 1e5).rounded() / 10
      return "\(Int($0.width)) × \(Int($0.height))" + (megapixels >= 1 ? " · \(megapixels) MP" : "")
    }
    let rows: [(name: String, value: String?)] = [
      ("Name", name), ("Pixels", pixels), ("Size", fileSize),
      (isDateTaken ? "Taken" : "Modified", date),
      ("Camera", camera), ("Lens", lens), ("Exposure", exposure),
      (source.path == nil ? "Address" : "Folder", folder),
    ]
    return rows.compactMap { row in row.value.flatMap { $0.isEmpty ? nil : PanelRow(row.name, $0) }
    }
  }
}

extension Item {
  /// The path of a file, else its address.
  var location: [UInt8] { image.path?.bytes ?? Array(uri.utf8) }
}
