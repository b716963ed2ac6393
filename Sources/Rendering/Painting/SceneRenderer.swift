import Gallery
import Imaging
import Layout
import Media
import Model

/// Draws a scene with a painter.
package final class SceneRenderer {
  /// Points.
  private static let ringWidth: Double = 3

  package let lettering: Lettering
  /// How many times a picture was drawn as its placeholder, after the first sharp screen.
  package private(set) var blankCount: Int = 0
  private let pictures: PictureStore
  private let wall: WallStore
  private let ornaments: Ornaments = Ornaments()
  private var surrounds: Surrounds = Surrounds()
  private var hasBeenComplete: Bool = false
  /// The last one that was drawn.
  private var histogram: Histogram?

  package init(lettering: Lettering, pictures: PictureStore, wall: WallStore) {
    self.lettering = lettering
    self.pictures = pictures
    self.wall = wall
  }

  package func draw(_ scene: Scene, in viewport: Viewport, with painter: any Painter) {
    hasBeenComplete = hasBeenComplete || pictures.awaited.isEmpty
    painter.beginFrame(ground: scene.ground)
    // The margin keeps the soft edges of clipped shapes out of sight.
    let window: Rect = Rect(size: viewport.size * viewport.scale).inset(by: -2)
    let pen = Pen(
      painter: painter, transform: Affine(scale: viewport.scale), clip: Polygon(window))
    for drawable in scene.drawables { draw(drawable, with: pen) }
  }

  private func draw(_ drawable: Drawable, with pen: Pen) {
    switch drawable {
    case .fill(let shape, let color):
      pen.within(shape, opacity: color.alpha)?.paint(Color(color.rgb))
    case .shade(let shape, let color):
      pen.draw(ornaments.shade(color: color), on: shape, opacity: color.alpha)
    case .ring(let shape, let restingSize, let color):
      let ring: Bitmap? = ornaments.ring(
        size: PixelSize(rounding: restingSize * lettering.scale), radius: pixels(shape.radius),
        width: pixels(Self.ringWidth), color: color)
      stamp(ring, on: shape.frame, opacity: color.alpha, with: pen)
    case .icon(let icon, let frame, let color):
      let bitmap: Bitmap? = ornaments.icon(icon, side: pixels(frame.width), color: color)
      stamp(bitmap, on: frame, opacity: color.alpha, with: pen)
    case .histogram(let id, let frame):
      let source: Bitmap? = pictures[id]?.look(
        width: Histogram.sampledWidth, usesFullPicture: false, at: pictures.time)?.bitmap
      let size = PixelSize(rounding: frame.size * lettering.scale)
      if source !== histogram?.source || size != histogram?.bitmap.size {
        histogram = source.flatMap { Histogram(of: $0, size: size) }
      }
      stamp(histogram?.bitmap, on: frame, opacity: 1, with: pen)
    case .label(let label):
      guard label.color.alpha > 0, let visible = pen.visibleArea else { return }
      for (bitmap, frame) in lettering.lines(of: label, touching: visible) {
        stamp(bitmap, on: frame, opacity: label.color.alpha, with: pen)
      }
    case .picture(let layer):
      let picture = PictureRenderer(
        layer: layer, pictures: pictures, ornaments: ornaments)
      if hasBeenComplete && picture.isBlank { blankCount += 1 }
      picture.draw(with: pen)
    case .surround(let layer, let picture):
      surrounds.draw(layer, around: picture, from: pictures, with: pen)
    case .group(let shape, let size, let opacity, let content):
      guard var inner = pen.within(shape, opacity: opacity) else { return }
      inner.transform = inner.transform.after(Affine(stretching: size, onto: shape.frame))
      for child in content { draw(child, with: inner) }
    case .band(let band, let frame): draw(band, on: frame, with: pen)
    case .layer(let ground, let opacity, let content):
      pen.painter.drawLayer(ground: ground, opacity: opacity) {
        for child in content { draw(child, with: pen) }
      }
    }
  }

  /// Bands meet edge to edge, where smooth edges would show as lines.
  private func draw(_ band: WallBand, on frame: Rect, with outer: Pen) {
    guard let pen = outer.within(Shape(frame)) else { return }
    let look: PictureEntry.Look? = wall.look(of: band)
    if let before = look?.fadingFrom {
      pen.paint(before, onto: frame, hasSmoothEdges: false)
    } else if look?.progress != 1 {
      pen.paint(Color(band.blankColor))
    }
    if let look {
      pen.paint(look.bitmap, onto: frame, opacity: look.progress, hasSmoothEdges: false)
    }
  }

  /// Draws a bitmap pixel for pixel where it can.
  private func stamp(_ bitmap: Bitmap?, on frame: Rect, opacity: Double, with pen: Pen) {
    guard let bitmap else { return }
    pen.draw(
      bitmap, on: Shape(pen.aligned(frame, to: Size(bitmap.size)) ?? frame), opacity: opacity)
  }

  private func pixels(_ points: Double) -> Int { Int((points * lettering.scale).rounded()) }
}
