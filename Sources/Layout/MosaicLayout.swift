/// Justified rows of uncropped pictures: each row takes the height at which it fills the width.
///
///     let mosaic = MosaicLayout(shapes: [1.5, 0.75, 1.33], width: 390, rowHeight: 130, spacing: 2)
///     for index in mosaic.indices(from: scroll, to: scroll + 844) { draw(mosaic.frame(of: index)) }
///
/// Making one goes over all the shapes once. After that, a question costs a search among the rows.
public struct MosaicLayout: CellLayout, Hashable, Sendable {
  /// Shapes beyond these count as these, so that every cell can be seen.
  public static let shapeRange: ClosedRange<Float> = 1 / 16...64
  /// How much taller than asked a section's last row may be. One that needs more is left short.
  private static let mostStretch: Double = 1.6

  private struct Row: Hashable {
    var indices: Range<Int>
    var top: Double
    var height: Double
  }

  public let width: Double
  public let spacing: Double
  public private(set) var contentHeight: Double
  private let shapes: [Float]
  private let rowHeight: Double
  private var placed: [Row] = []

  /// Each shape is a width over a height; one that isn't positive counts as a square. Rows come as
  /// near to `rowHeight` as their pictures allow.
  ///
  /// Each of `sectionStarts` is a cell that begins a new row, under `sectionHeader` of free height.
  /// Each of `rowStarts` begins one too, unless the rows before it couldn't be filled. Pass those
  /// that are in view, and they stay as they are while shapes change elsewhere.
  public init(
    shapes: [Float], width: Double, rowHeight: Double, spacing: Double = 0, topInset: Double = 0,
    sectionStarts: [Int] = [], sectionHeader: Double = 0, rowStarts: [Int] = []
  ) {
    self.shapes = shapes
    self.width = max(1, width)
    self.rowHeight = max(1, rowHeight)
    self.spacing = max(0, spacing)
    contentHeight = topInset

    let sections = Set(sectionStarts.filter(shapes.indices.contains))
    var start = 0
    for end in sections.union(rowStarts.filter(shapes.indices.contains) + [count]).sorted()
    where end > start {
      let endsSection: Bool = end == count || sections.contains(end)
      guard endsSection || fillsARow(start..<end) else { continue }
      if sections.contains(start) { contentHeight += max(0, sectionHeader) }
      addRows(for: start..<end, mayEndShort: endsSection)
      start = end
    }
    if count > 0 { contentHeight -= self.spacing }
  }

  public var count: Int { shapes.count }

  public var rows: Int { placed.count }

  /// The row that holds a cell. Rows are counted through all the sections.
  public func row(of index: Int) -> Int { lastPlace(in: placed) { $0.indices.lowerBound <= index } }

  /// The cells of a row, or of the nearest that there is.
  public func indices(inRow row: Int) -> Range<Int> {
    placed.isEmpty ? 0..<0 : placed[min(max(row, 0), rows - 1)].indices
  }

  /// Empty for a cell that isn't there.
  public func frame(of index: Int) -> Rect {
    guard shapes.indices.contains(index) else { return Rect(size: .zero) }
    let row: Row = placed[row(of: index)]
    var x = 0.0
    for before in row.indices.lowerBound..<index { x += shape(before) * row.height + spacing }
    return Rect(x: x, y: row.top, width: shape(index) * row.height, height: row.height)
  }

  public func indices(from top: Double, to bottom: Double) -> Range<Int> {
    guard count > 0 else { return 0..<0 }
    let first: Row = placed[lastPlace(in: placed) { $0.top <= top }]
    let last: Row = placed[lastPlace(in: placed) { $0.top < bottom }]
    let lower: Int =
      first.top + first.height <= top ? first.indices.upperBound : first.indices.lowerBound
    return lower..<max(lower, last.top < bottom ? last.indices.upperBound : 0)
  }

  public func index(nearest point: Point) -> Int? {
    guard count > 0 else { return nil }
    let row: Row = placed[lastPlace(in: placed) { $0.top <= point.y + spacing / 2 }]
    var edge: Double = -spacing / 2
    return row.indices.first {
      edge += shape($0) * row.height + spacing
      return point.x < edge
    } ?? row.indices.last
  }

  /// The cell that holds `point`.
  public func index(at point: Point) -> Int? {
    index(nearest: point).flatMap { frame(of: $0).contains(point) ? $0 : nil }
  }

  // MARK: Breaking into rows

  private func shape(_ index: Int) -> Double {
    let shape: Float = shapes[index]
    guard shape > 0 else { return 1 }
    return Double(min(max(shape, Self.shapeRange.lowerBound), Self.shapeRange.upperBound))
  }

  /// The share of a row that a cell takes at the asked height.
  private func share(_ index: Int) -> Double {
    (shape(index) * rowHeight + spacing) / (width + spacing)
  }

  private func fillsARow(_ indices: Range<Int>) -> Bool {
    var total = 0.0
    return indices.contains {
      total += share($0)
      return total * Self.mostStretch >= 1
    }
  }

  private mutating func addRows(for indices: Range<Int>, mayEndShort: Bool) {
    var left = 0.0
    for index in indices { left += share(index) }
    var start: Int = indices.lowerBound
    while start < indices.upperBound {
      // Rows that must come out even share the difference among the last few.
      let aim: Double = mayEndShort || left > 3.5 ? 1 : left / max(1, left.rounded())
      var (end, taken) = (start + 1, share(start))
      while end < indices.upperBound, taken * (taken + share(end)) < aim * aim,
        Double(end - start) * spacing < width / 2
      {
        taken += share(end)
        end += 1
      }
      addRow(start..<end, isLast: mayEndShort && end == indices.upperBound)
      (start, left) = (end, left - taken)
    }
  }

  private mutating func addRow(_ indices: Range<Int>, isLast: Bool) {
    var total = 0.0
    for index in indices { total += shape(index) }
    let filling: Double = (width - spacing * Double(indices.count - 1)) / total
    // A narrow picture may be alone in its row, before a panorama that couldn't join it.
    let isShort: Bool = filling > rowHeight * Self.mostStretch * (isLast ? 1 : 2)
    let height: Double = isShort ? rowHeight : filling
    placed.append(Row(indices: indices, top: contentHeight, height: height))
    contentHeight += height + spacing
  }
}
