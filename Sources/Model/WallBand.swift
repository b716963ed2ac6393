/// Some whole rows of the wall, as one bitmap of miniatures. Lengths are in pixels of the screen.
///
/// The wall is the grid at its far levels, where there are too many cells to draw one by one.
package struct WallBand: Hashable, Sendable {
  package var columns: Int
  /// Counted as if the first cell stood in the first column.
  package var rows: Range<Int>
  package var width: Int
  package var rowPitch: Double
  package var gap: Int
  /// As 0xRRGGBB: between the cells, and in a cell that has no miniature.
  package var groundColor: UInt32
  package var blankColor: UInt32
  /// Around a cell that is as pale as the ground. Nil where there is no such line.
  package var edgeColor: UInt32?

  package init(
    columns: Int, rows: Range<Int>, width: Int, rowPitch: Double, gap: Int, groundColor: UInt32,
    blankColor: UInt32, edgeColor: UInt32? = nil
  ) {
    self.columns = columns
    self.rows = rows
    self.width = width
    self.rowPitch = rowPitch
    self.gap = gap
    self.groundColor = groundColor
    self.blankColor = blankColor
    self.edgeColor = edgeColor
  }

  /// Of its cells. Those of the last band may reach past the end of the collection.
  package var indices: Range<Int> { rows.lowerBound * columns..<rows.upperBound * columns }

  /// From the top of the wall.
  package func top(ofRow row: Int) -> Int { Int((Double(row) * rowPitch).rounded()) }

  package var height: Int { top(ofRow: rows.upperBound) - top(ofRow: rows.lowerBound) }
}

/// The bands that the gallery would like to have, most urgent first.
package struct WallWants: Equatable, Sendable {
  package var visible: [WallBand] = []
  /// A scroll or a zoom away. A rough drawing of these will do.
  package var near: [WallBand] = []
  /// Fading out, as they were last drawn.
  package var held: [WallBand] = []

  package init() {}
}
