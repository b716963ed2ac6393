import Drawing
import Imaging

/// The pictures that the program draws itself, by the names in `Location.builtIn`.
///
/// They are seeded vector drawings: the same at every scale, and safe to draw on any thread.
package enum BuiltInArt {
  private static let artworks: [String: Artwork] = Dictionary(
    uniqueKeysWithValues: (Artwork.photos + Artwork.symbols + Recipe.all.map(\.artwork)).map {
      ($0.name, $0)
    })

  /// The nominal size, or nil for an unknown name.
  package static func size(of name: String) -> PixelSize? { artworks[name]?.size }

  /// Fills a clear bitmap with the region at `x`, `y` of the picture scaled to `whole`.
  /// Where the region overhangs the picture, it repeats the picture's edge.
  package static func draw(_ name: String, whole: PixelSize, x: Int, y: Int, into bitmap: Bitmap) {
    guard let artwork = artworks[name] else { return }
    let stage = Stage(Canvas(bitmap), size: artwork.size, seed: name)
    stage.canvas.translate(x: Double(-x), y: Double(-y))
    stage.canvas.scale(x: Double(whole.width) / stage.width, y: Double(whole.height) / Stage.height)
    artwork.draw(stage)
    repeatEdges(of: bitmap, columns: -x..<whole.width - x, rows: -y..<whole.height - y)
    bitmap.isOpaque = artwork.isOpaque
  }

  /// Gives each pixel outside `columns` and `rows` the value of the nearest one inside.
  private static func repeatEdges(of bitmap: Bitmap, columns: Range<Int>, rows: Range<Int>) {
    let width: Int = bitmap.size.width
    let columns: Range<Int> = columns.clamped(to: 0..<width)
    let rows: Range<Int> = rows.clamped(to: 0..<bitmap.size.height)
    guard !columns.isEmpty, !rows.isEmpty else { return }
    for y in 0..<bitmap.size.height {
      let row: UnsafeMutablePointer<UInt32> = bitmap.pixels + y * width
      let nearest: Int = min(max(y, rows.lowerBound), rows.upperBound - 1)
      if nearest != y { row.update(from: bitmap.pixels + nearest * width, count: width) }
      row.update(repeating: row[columns.lowerBound], count: columns.lowerBound)
      (row + columns.upperBound).update(
        repeating: row[columns.upperBound - 1], count: width - columns.upperBound)
    }
  }
}
