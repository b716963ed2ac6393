import Layout

/// Tells how early a shape may be drawn: with any batch from the last that it lies over.
struct DrawOrder {
  /// Pixels. Shapes are listed by the squares that they touch, so that few are compared.
  private static let squareSide: Double = 256

  private let columnCount: Int
  private let rowCount: Int
  private var squares: [[(bounds: Rect, batch: Int)]]

  init(size: Size) {
    columnCount = Int(size.width / Self.squareSide) + 1
    rowCount = Int(size.height / Self.squareSide) + 1
    squares = Array(repeating: [], count: columnCount * rowCount)
  }

  func earliestBatch(for bounds: Rect) -> Int {
    var earliest: Int = 0
    visit(bounds) { square in
      for shape in squares[square] where shape.batch > earliest {
        if shape.bounds.x < bounds.maxX, bounds.x < shape.bounds.maxX,
          shape.bounds.y < bounds.maxY, bounds.y < shape.bounds.maxY
        {
          earliest = shape.batch
        }
      }
    }
    return earliest
  }

  mutating func add(_ bounds: Rect, to batch: Int) {
    // The first holds nothing back.
    guard batch > 0 else { return }
    let (columns, rows): (ClosedRange<Int>, ClosedRange<Int>) = reach(of: bounds)
    for row in rows {
      for column in columns { squares[row * columnCount + column].append((bounds, batch)) }
    }
  }

  mutating func removeAll() {
    for square in squares.indices { squares[square].removeAll(keepingCapacity: true) }
  }

  private func visit(_ bounds: Rect, _ body: (Int) -> Void) {
    let (columns, rows): (ClosedRange<Int>, ClosedRange<Int>) = reach(of: bounds)
    for row in rows { for column in columns { body(row * columnCount + column) } }
  }

  private func reach(of bounds: Rect) -> (ClosedRange<Int>, ClosedRange<Int>) {
    func square(_ place: Double, of count: Int) -> Int {
      Int(min(Double(count - 1), max(0, place / Self.squareSide)))
    }
    return (
      square(bounds.x, of: columnCount)...square(bounds.maxX, of: columnCount),
      square(bounds.y, of: rowCount)...square(bounds.maxY, of: rowCount)
    )
  }
}
