/// A large picture as square tiles, at its own size and at every halving of it.
///
///     let level = pyramid.level(forScale: drawnWidth / pyramid.size.width)
///     for tile in pyramid.tiles(level: level, covering: visiblePixels) { load(tile) }
///
/// Level n is 1 / 2ⁿ of the size, rounded up. Rectangles are in pixels of level 0.
public struct TilePyramid: Hashable, Sendable {
  public struct Tile: Hashable, Sendable {
    public var level: Int
    public var column: Int
    public var row: Int

    public init(level: Int, column: Int, row: Int) {
      self.level = level
      self.column = column
      self.row = row
    }
  }

  public let size: Size
  public let tileSide: Double
  /// 0 for a photograph. Vector art may have levels below that, which enlarge it.
  public let finestLevel: Int

  public init(size: Size, tileSide: Int = 512, finestLevel: Int = 0) {
    self.size = size
    self.tileSide = Double(max(1, tileSide))
    self.finestLevel = finestLevel
  }

  /// The coarsest level that is sharp when a pixel of level 0 covers `scale` pixels of the screen.
  public func level(forScale scale: Double) -> Int {
    guard scale > 0, scale.isFinite else { return finestLevel }
    // The allowance keeps an exact halving from tipping into the finer level by rounding.
    return max(finestLevel, Int(min(1.001 / scale, 1e9).exponent))
  }

  /// The picture's size in pixels at `level`.
  public func size(level: Int) -> Size {
    let scaled: Size = size * Double(sign: .plus, exponent: -level, significand: 1)
    return Size(width: scaled.width.rounded(.up), height: scaled.height.rounded(.up))
  }

  /// The part of the picture that a tile shows.
  public func frame(of tile: Tile) -> Rect {
    let span: Size = span(level: tile.level)
    let origin = Point(
      x: Double(tile.column) * span.width, y: Double(tile.row) * span.height)
    return Rect(
      x: origin.x, y: origin.y, width: min(span.width, size.width - origin.x),
      height: min(span.height, size.height - origin.y))
  }

  /// The tiles that `area` touches, nearest to its centre first.
  public func tiles(level: Int, covering area: Rect) -> [Tile] {
    guard let inside = area.intersection(Rect(size: size)) else { return [] }
    let (span, pixels): (Size, Size) = (span(level: level), size(level: level))
    func places(from start: Double, to end: Double, span: Double, pixels: Double) -> Range<Int> {
      let count = Int((pixels / tileSide).rounded(.up))
      return whole(start / span, .down, upTo: count)..<whole(end / span, .up, upTo: count)
    }
    let columns: Range<Int> = places(
      from: inside.x, to: inside.maxX, span: span.width, pixels: pixels.width)
    return places(from: inside.y, to: inside.maxY, span: span.height, pixels: pixels.height)
      .flatMap { (row: Int) -> [Tile] in columns.map { Tile(level: level, column: $0, row: row) } }
      .sorted {
        (frame(of: $0).center - inside.center).length
          < (frame(of: $1).center - inside.center).length
      }
  }

  /// Pixels of level 0 that a whole tile of `level` covers.
  private func span(level: Int) -> Size {
    let pixels: Size = size(level: level)
    return Size(
      width: tileSide * size.width / pixels.width, height: tileSide * size.height / pixels.height)
  }
}
