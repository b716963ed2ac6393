import Gallery
import Imaging
import Layout

/// A painter with a coordinate system, a clip and an opacity. It takes points.
struct Pen {
  let painter: any Painter
  /// From points to the window's pixels.
  var transform: Affine
  var clip: Polygon
  var opacity: Double = 1

  /// A pen that is turned with `shape`.
  func turned(with shape: Shape) -> Pen {
    var pen: Pen = self
    if shape.angle != 0 { pen.transform = transform.after(Affine(turning: shape)) }
    return pen
  }

  /// A pen that draws only inside `shape`, and is turned with it. Nil if none of it can be seen.
  func within(_ shape: Shape, opacity: Double = 1) -> Pen? {
    var pen: Pen = turned(with: shape)
    pen.opacity *= opacity
    // Anything thinner than this covers no pixel, and has no edges to speak of.
    guard min(shape.frame.width, shape.frame.height) * transform.magnification > 0.05,
      pen.opacity > 0.002
    else { return nil }
    pen.clip = Polygon(shape.frame, radius: shape.radius, transform: pen.transform).clipped(
      to: clip)
    return pen.clip.isEmpty ? nil : pen
  }

  /// What can be seen, in points.
  var visibleArea: Rect? { transform.inverse.map(clip.bounds) }

  /// Covers the whole clip.
  func paint(_ color: Color) {
    if color.alpha * opacity > 0.002 { painter.fill(clip, with: color.opacity(opacity)) }
  }

  /// Covers the whole clip with a bitmap that is stretched onto `frame`.
  func paint(
    _ bitmap: Bitmap, onto frame: Rect, opacity: Double = 1, hasSmoothEdges: Bool = true,
    hasSquarePixels: Bool = false
  ) {
    let placing: Affine = transform.after(Affine(stretching: Size(bitmap.size), onto: frame))
    guard var mapping = placing.inverse else { return }
    // Rounding errors would hide a plain copy from the painter.
    if mapping.isUniform && abs(mapping.xAxis.x - 1) < 1e-9 {
      let origin: Point = mapping.origin
      mapping = Affine(
        origin: Point(x: (origin.x * 256).rounded() / 256, y: (origin.y * 256).rounded() / 256))
    }
    painter.fill(
      clip,
      with: Texturing(
        bitmap: bitmap, mapping: mapping, opacity: self.opacity * opacity,
        hasSmoothEdges: hasSmoothEdges, hasSquarePixels: hasSquarePixels))
  }

  /// One pixel wide.
  func paintHairline(inside frame: Rect, _ color: Color) {
    let width: Double = 1 / transform.magnification
    let across = Rect(x: frame.x, y: frame.y, width: frame.width, height: width)
    let down = Rect(x: frame.x, y: frame.y, width: width, height: frame.height)
    for side in [
      across, across.offset(by: Point(x: 0, y: frame.height - width)),
      down, down.offset(by: Point(x: frame.width - width, y: 0)),
    ] { within(Shape(side))?.paint(color) }
  }

  /// Draws a bitmap stretched onto a shape.
  func draw(_ bitmap: Bitmap?, on shape: Shape, opacity: Double) {
    guard let bitmap else { return }
    within(shape, opacity: opacity)?.paint(bitmap, onto: shape.frame)
  }

  /// `frame` moved onto whole pixels, if it is within a pixel of the size that `pixels` has there.
  /// That spares the blur of filtering.
  func aligned(_ frame: Rect, to pixels: Size) -> Rect? {
    guard transform.isUniform else { return alignedWhileTurned(frame, to: pixels) }
    let scale: Double = transform.xAxis.x
    guard abs(frame.width * scale - pixels.width) <= 1,
      abs(frame.height * scale - pixels.height) <= 1
    else { return nil }
    let corner: Point = Rect(center: transform(frame.center), size: pixels).origin
    // The allowance settles a tie the same way from one frame to the next.
    let whole = Point(x: (corner.x + 0.2).rounded(), y: (corner.y + 0.2).rounded())
    return Rect(origin: (whole - transform.origin) * (1 / scale), size: pixels * (1 / scale))
  }

  /// The same, through a pen that is turned by whole quarters.
  private func alignedWhileTurned(_ frame: Rect, to pixels: Size) -> Rect? {
    let (axis, scale) = (transform.xAxis, transform.magnification)
    guard axis.x == 0 || axis.y == 0, transform.yAxis == Point(x: -axis.y, y: axis.x),
      let back = transform.inverse
    else { return nil }
    var upright: Pen = self
    upright.transform = Affine()
    let isOnItsSide: Bool = axis.x == 0
    let drawn = Rect(
      center: transform(frame.center), size: (isOnItsSide ? frame.size.turned : frame.size) * scale)
    return upright.aligned(drawn, to: isOnItsSide ? pixels.turned : pixels).map {
      Rect(center: back($0.center), size: pixels * (1 / scale))
    }
  }
}
