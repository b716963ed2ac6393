import CImaging
import Imaging
import Layout
import Model

/// A band of the wall, drawn.
package struct BandPicture: Sendable {
  package let bitmap: Bitmap
  /// False while more detail can be had.
  let isSharp: Bool
  /// For each cell of the band, whether it has a miniature.
  let filled: [Bool]
}

/// Draws one band of the wall from the miniatures.
struct BandComposer: BackgroundJob {
  /// Pixels on a cell's side. An edge would be too much of a smaller one.
  private static let leastEdgedSide: Int = 10

  let band: WallBand
  /// Indexed as the collection is.
  let ids: ArraySlice<AssetID>
  let source: any MiniatureSource
  /// For the turns.
  let attributes: AttributeTable
  let isSharp: Bool
  /// Which state of the collection it is drawn from.
  let revision: Int

  static func == (left: Self, right: Self) -> Bool {
    left.band == right.band && left.isSharp == right.isSharp && left.revision == right.revision
  }

  /// Nil when there is no memory for it.
  func run() -> BandPicture? {
    let side: Int = band.width / band.columns - band.gap
    let isRough: Bool = !isSharp && side > Miniature.swatchSide + 2
    var plan: WallBand = band
    // A rough band is stretched when it is drawn, so it needs no more pixels than it has detail.
    if isRough {
      (plan.width, plan.rowPitch) = (
        band.columns * Miniature.swatchSide, Double(Miniature.swatchSide)
      )
      plan.gap = 0
    }
    guard
      let bitmap = Bitmap(size: PixelSize(width: plan.width, height: plan.height), isOpaque: true)
    else { return nil }
    bitmap.pixels.update(repeating: 0xFF00_0000 | band.groundColor, count: plan.width * plan.height)

    let lefts: [Int] = (0...plan.columns).map {
      (2 * $0 * (plan.width + plan.gap) + plan.columns) / (2 * plan.columns)
    }
    let tops: [Int] = (plan.rows.lowerBound...plan.rows.upperBound).map {
      plan.top(ofRow: $0) - plan.top(ofRow: plan.rows.lowerBound)
    }
    func cell(at place: Int) -> PixelRect {
      let (row, column) = place.quotientAndRemainder(dividingBy: plan.columns)
      return PixelRect(
        x: lefts[column], y: tops[row], width: lefts[column + 1] - lefts[column] - plan.gap,
        height: tops[row + 1] - tops[row] - plan.gap)
    }
    func draw(_ pixels: UnsafePointer<UInt32>?, side: Int, at place: Int) {
      let cell: PixelRect = cell(at: place)
      fv_draw_square(
        pixels, Int32(side), bitmap.pixels + cell.y * plan.width + cell.x, Int32(cell.width),
        Int32(cell.height), Int32(plan.width))
    }

    var filled = [Bool](repeating: false, count: ids.count)
    source.read(
      ids, leastSide: isRough || side <= Miniature.swatchSide + 2 ? Miniature.swatchSide : side
    ) {
      index, side, pixels in
      if case let turns = attributes[ids[index]].judgement.turns, turns != 0 {
        var turned = [UInt32](pixels)
        fv_orient(
          pixels.baseAddress, Int32(side), Int32(side),
          Int32(Orientation.upright.turned(by: turns).exif), &turned)
        draw(turned, side: side, at: index - ids.startIndex)
      } else {
        draw(pixels.baseAddress, side: side, at: index - ids.startIndex)
      }
      filled[index - ids.startIndex] = true
    }
    var blank: UInt32 = 0xFF00_0000 | band.blankColor
    for place in filled.indices where !filled[place] { draw(&blank, side: 1, at: place) }
    if let color = band.edgeColor, !isRough, side >= Self.leastEdgedSide {
      for place in filled.indices where filled[place] {
        Self.outlineIfPale(cell(at: place), in: bitmap, with: 0xFF00_0000 | color)
      }
    }
    return BandPicture(bitmap: bitmap, isSharp: !isRough, filled: filled)
  }

  private static func outlineIfPale(_ cell: PixelRect, in bitmap: Bitmap, with pixel: UInt32) {
    let frame = Rect(
      x: Double(cell.x), y: Double(cell.y), width: Double(cell.width), height: Double(cell.height))
    guard bitmap.isPale(along: frame.inset(by: 0.5), lyingOn: Rect(size: Size(bitmap.size))) else {
      return
    }
    for y in 0..<cell.height {
      let row: UnsafeMutablePointer<UInt32> =
        bitmap.pixels + (cell.y + y) * bitmap.size.width + cell.x
      if y == 0 || y == cell.height - 1 { row.update(repeating: pixel, count: cell.width) }
      (row[0], row[cell.width - 1]) = (pixel, pixel)
    }
  }
}
