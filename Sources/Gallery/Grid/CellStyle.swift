import Layout

/// The name of a way to lay out the collection.
package enum LayoutStyle: String, CaseIterable, Sendable {
  case grid, cards, list, mosaic
}

/// The measurements of each kind of cell, in points.
enum CellStyle: Equatable {
  case square, mosaic, card, row
  /// Of one size, and spread out.
  case fixed(Size)

  static let headerHeight: Double = 56
  static let sectionHeight: Double = 40
  static let cardRadius: Double = 14
  static let cardCaptionHeight: Double = 70
  private static let cardPictureInset: Double = 6

  init(_ layout: LayoutStyle, cellSize: Size?) {
    switch layout {
    case .grid: self = cellSize.map(CellStyle.fixed) ?? .square
    case .mosaic: self = .mosaic
    case .cards: self = .card
    case .list: self = .row
    }
  }

  /// Whether the pictures tile the window, with nothing else in their cells.
  var isEdgeToEdge: Bool { self == .square || self == .mosaic }

  var pictureRadius: Double {
    switch self {
    case .square, .mosaic, .fixed: 0
    case .card: Self.cardRadius - Self.cardPictureInset
    case .row: 20
    }
  }

  func layout(
    count: Int, columns: Int, width: Double, top: Double = headerHeight, sectionStarts: [Int] = []
  ) -> GridLayout {
    let (spacing, padding, rowHeight): (Double, Double, GridLayout.RowHeight) =
      switch self {
      case .square, .mosaic: (2, 0, .square)
      case .fixed(let size): (16, 16, .init(fixed: size.height))
      case .card: (12, 12, .init(perWidth: 0.72, fixed: Self.cardCaptionHeight))
      case .row: (16, 16, .init(perWidth: 0.14, fixed: 140))
      }
    return GridLayout(
      count: count, columns: columns, width: width, spacing: spacing, padding: padding,
      topInset: top, rowHeight: rowHeight,
      sectionStarts: sectionStarts, sectionHeader: Self.sectionHeight)
  }

  func naturalColumns(width: Double) -> Int {
    switch self {
    case .square, .mosaic: max(3, Int((width / 160).rounded()))
    case .fixed: 3
    case .card: max(2, Int((width / 250).rounded()))
    case .row: max(1, Int(width / 800))
    }
  }

  /// The levels whose cells are drawn one by one: from cells that nearly fill the window to ones just big enough to use.
  func columnRange(in window: Size) -> ClosedRange<Int> {
    let narrowest: Double =
      switch self {
      case .square, .mosaic: max(56, window.width / 32)
      case .fixed: 90
      case .card: 120
      case .row: 280
      }
    let most: Int = max(naturalColumns(width: window.width), Int(window.width / narrowest))
    let fewest: Int = self == .row ? 1 : Int((window.width / window.height).rounded(.up))
    return min(fewest, naturalColumns(width: window.width))...most
  }

  /// The cell within its place in the layout.
  func cell(in place: Rect) -> Rect {
    guard case .fixed(let size) = self else { return place }
    return place.fit(size)
  }

  /// The picture within its cell. `shape` is the picture's own, once that is known.
  func picture(in cell: Rect, shape: Size?) -> Rect {
    guard self == .card else { return cell }
    let height: Double = max(1, cell.height - Self.cardCaptionHeight)
    let area: Rect = Rect(x: cell.x, y: cell.y, width: cell.width, height: height)
      .inset(by: Self.cardPictureInset)
    return shape.map(area.fit) ?? area
  }
}
