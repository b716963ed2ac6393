import CImaging
import Gallery
import Imaging
import Layout
import Media

/// Draws the blurred copies around slides. Each is made once, small, and stretched.
struct Surrounds {
  /// Pixels on a copy's shorter side, and the most on its longer.
  private static let shorterSide: Double = 64
  private static let longerSide: Double = 192
  /// Three box blurs of this radius, in those pixels, are as smooth as a Gaussian.
  private static let radius: Int = 3
  /// Dim enough that the picture's own edge stands out.
  private static let brightness: Float = 0.62
  /// Two pairs, during a crossfade.
  private static let keptCount: Int = 4

  private var kept: [(source: Bitmap, turns: Int, copy: Bitmap)] = []

  mutating func draw(
    _ layer: PictureLayer, around picture: Rect?, from pictures: PictureStore, with pen: Pen
  ) {
    guard
      let source = pictures[layer.id]?.look(
        width: Self.shorterSide, usesFullPicture: false, at: pictures.time)?.bitmap,
      let copy = copy(of: source, turns: layer.turns & 3)
    else { return }
    let area: Rect = layer.shape.frame
    // The margin lies under the picture's soft edge.
    for band in Self.bands(of: area, around: picture?.inset(by: 1).intersection(area)) {
      pen.within(Shape(band), opacity: layer.opacity)?
        .paint(copy, onto: area.fill(Size(copy.size)), hasSmoothEdges: false)
    }
  }

  private static func bands(of area: Rect, around hole: Rect?) -> [Rect] {
    guard let hole else { return [area] }
    return [
      Rect(x: area.x, y: area.y, width: area.width, height: hole.y - area.y),
      Rect(x: area.x, y: hole.maxY, width: area.width, height: area.maxY - hole.maxY),
      Rect(x: area.x, y: hole.y, width: hole.x - area.x, height: hole.height),
      Rect(x: hole.maxX, y: hole.y, width: area.maxX - hole.maxX, height: hole.height),
    ]
  }

  private mutating func copy(of source: Bitmap, turns: Int) -> Bitmap? {
    if let known = kept.first(where: { $0.source === source && $0.turns == turns }) {
      return known.copy
    }
    let scale: Double = Self.shorterSide / Double(min(source.size.width, source.size.height))
    let size = PixelSize(
      rounding: Size(
        width: min(Self.longerSide, Double(source.size.width) * scale),
        height: min(Self.longerSide, Double(source.size.height) * scale)))
    guard let small = try? source.resized(to: size),
      let copy = Self.blurred(small)?.turned(by: turns)
    else { return nil }
    kept = kept.suffix(Self.keptCount - 1) + [(source, turns, copy)]
    return copy
  }

  /// Clear parts turn black.
  private static func blurred(_ source: Bitmap) -> Bitmap? {
    guard let copy = Bitmap(size: source.size, isOpaque: true),
      fv_blur(
        source.pixels, Int32(source.size.width), Int32(source.size.height), Int32(radius),
        brightness, copy.pixels)
    else { return nil }
    return copy
  }
}
