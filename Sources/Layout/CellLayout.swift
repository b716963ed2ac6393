/// Numbered cells in rows, from the top left of some content that scrolls vertically.
public protocol CellLayout {
  var count: Int { get }
  var rows: Int { get }
  var contentHeight: Double { get }

  func frame(of index: Int) -> Rect
  /// The cells that lie, at least in part, between two heights.
  func indices(from top: Double, to bottom: Double) -> Range<Int>
  /// The nearest cell in the row that is nearest to `point`. Nil only when there are no cells.
  func index(nearest point: Point) -> Int?
}

/// By binary search: the place of the last element that has begun, or else 0.
func lastPlace<Element>(in elements: [Element], where hasBegun: (Element) -> Bool) -> Int {
  var (low, high) = (0, elements.count)
  while high - low > 1 {
    let middle: Int = (low + high) / 2
    if hasBegun(elements[middle]) { low = middle } else { high = middle }
  }
  return low
}
