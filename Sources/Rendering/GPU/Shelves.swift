import Imaging

/// Shares a square out among rectangles that come and go, in rows of like height.
struct Shelves {
  private struct Shelf {
    var rows: Range<Int>
    /// In order, and never touching.
    var gaps: [Range<Int>]
  }

  /// Heights are rounded up to this many pixels, so that more rectangles share a shelf.
  private static let step: Int = 8

  private let side: Int
  /// From top to bottom, with nothing between them. No two empty ones touch.
  private var shelves: [Shelf]
  private(set) var takenCount: Int = 0

  init(side: Int) { (self.side, shelves) = (side, [Shelf(rows: 0..<side, gaps: [0..<side])]) }

  /// Nil when there is no room.
  mutating func take(_ size: PixelSize) -> PixelRect? {
    let height: Int = (size.height + Self.step - 1) / Self.step * Self.step
    func gap(in shelf: Shelf) -> Int? { shelf.gaps.firstIndex { $0.count >= size.width } }
    let snug: Int? = shelves.firstIndex {
      (height...height * 3 / 2).contains($0.rows.count) && gap(in: $0) != nil
    }
    guard let place = snug ?? shelves.firstIndex(where: { isEmpty($0) && $0.rows.count >= height }),
      let found = gap(in: shelves[place])
    else { return nil }
    let rows: Range<Int> = shelves[place].rows
    if isEmpty(shelves[place]), rows.count > height {
      shelves[place].rows = rows.prefix(height)
      shelves.insert(Shelf(rows: rows.dropFirst(height), gaps: [0..<side]), at: place + 1)
    }
    let columns: Range<Int> = shelves[place].gaps[found]
    shelves[place].gaps[found...found] =
      columns.count > size.width ? [columns.dropFirst(size.width)] : []
    takenCount += 1
    return PixelRect(
      x: columns.lowerBound, y: rows.lowerBound, width: size.width, height: size.height)
  }

  mutating func giveBack(_ area: PixelRect) {
    guard var place = shelves.firstIndex(where: { $0.rows.lowerBound == area.y }) else { return }
    takenCount -= 1
    let gaps: [Range<Int>] = shelves[place].gaps
    let start: Int = gaps.first { $0.upperBound == area.x }?.lowerBound ?? area.x
    let end: Int = gaps.first { $0.lowerBound == area.maxX }?.upperBound ?? area.maxX
    shelves[place].gaps =
      gaps.filter { $0.upperBound < start } + [start..<end] + gaps.filter { $0.lowerBound > end }
    guard isEmpty(shelves[place]) else { return }
    if place > 0, isEmpty(shelves[place - 1]) { place -= 1 }
    while place + 1 < shelves.count, isEmpty(shelves[place + 1]) {
      let next: Shelf = shelves.remove(at: place + 1)
      shelves[place].rows = shelves[place].rows.lowerBound..<next.rows.upperBound
    }
  }

  private func isEmpty(_ shelf: Shelf) -> Bool { shelf.gaps.first?.count == side }
}
