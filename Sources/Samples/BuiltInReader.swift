import Drawing
import Imaging

/// One of the pictures that the program draws itself, by its name in `Location.builtIn`.
///
/// They are seeded vector drawings: the same at every scale, and safe to draw on any thread.
package struct BuiltInReader: PictureReader {
  private static let artworks: [String: Artwork] = Dictionary(
    uniqueKeysWithValues: (Artwork.photos + Artwork.symbols + Recipe.all.map(\.artwork)).map {
      ($0.name, $0)
    })

  private let artwork: Artwork

  package init(name: String) throws(PictureError) {
    guard let artwork = Self.artworks[name] else { throw PictureError("No such built-in picture") }
    self.artwork = artwork
  }

  package var info: PictureInfo { PictureInfo(size: artwork.size, isScalable: true) }

  package func render(_ region: PixelRect, of whole: PixelSize) throws(PictureError) -> Bitmap {
    let bitmap: Bitmap = try .allocate(region.size, isOpaque: false)
    let stage = Stage(Canvas(bitmap), size: artwork.size, seed: artwork.name)
    stage.canvas.translate(x: Double(-region.x), y: Double(-region.y))
    stage.canvas.scale(x: Double(whole.width) / stage.width, y: Double(whole.height) / Stage.height)
    artwork.draw(stage)
    bitmap.settleAlpha()
    return bitmap
  }
}
