import Gallery
import Imaging
import Layout
import Media

/// Draws one picture from the best of what has been decoded.
struct PictureRenderer {
  /// From this many of the screen's pixels to one of the picture's, they show as squares.
  private static let squareMagnification: Double = 3.99

  let layer: PictureLayer
  let pictures: PictureStore
  let ornaments: Ornaments

  /// True when there are no pixels yet, where there should be some.
  var isBlank: Bool {
    layer.placeholder.alpha > 0
      && pictures[layer.id].map { !$0.hasPixels && $0.miniature == nil } != false
  }

  private var ownShape: Shape {
    layer.turns == 0 ? layer.shape : layer.shape.beneath(turns: layer.turns)
  }

  func draw(with outer: Pen) {
    var shape: Shape = ownShape
    let turned: Pen = outer.turned(with: shape)
    guard let entry = pictures[layer.id], let size = entry.facts.size else {
      outer.within(shape, opacity: layer.opacity).map(paintStandIn)
      return
    }
    // Where the whole picture lies. The shape crops it.
    var whole: Rect = shape.frame.fill(size)
    let drawnWidth: Double = whole.width * turned.transform.magnification
    let look: PictureEntry.Look? = entry.look(
      width: drawnWidth, usesFullPicture: layer.usesFullPicture, at: pictures.time)
    let tiles: TileSet? =
      layer.usesFullPicture && entry.needsTiles(width: drawnWidth) ? entry.tiles : nil
    let clip: ClipLayer? = layer.usesFullPicture ? entry.clip : nil
    let covering: Bitmap? = clip?.opacity == 1 ? clip?.bitmap : nil
    let natural: Size? =
      tiles?.pixelSize(forWidth: drawnWidth) ?? (covering ?? look?.bitmap).map { Size($0.size) }
    if let natural, let aligned = turned.aligned(whole, to: natural) {
      if abs(whole.width - shape.frame.width) + abs(whole.height - shape.frame.height) < 1 {
        shape.frame = aligned
      }
      whole = aligned
    }
    guard let pen = outer.within(shape, opacity: layer.opacity) else { return }
    defer {
      clip.map { paint($0, onto: whole, with: pen) }
      if let edge = layer.edge, let look, look.bitmap.isPale(along: shape.frame, lyingOn: whole) {
        pen.paintHairline(
          inside: shape.frame, edge.opacity(look.fadingFrom == nil ? look.progress : 1))
      }
    }
    guard covering == nil else { return }
    guard let look else { return paintStandIn(with: pen) }

    let pieces: [TileSet.Piece] =
      pen.visibleArea.flatMap { tiles?.pieces(of: whole, width: drawnWidth, in: $0) } ?? []
    guard pieces.contains(where: { $0.tile != nil }) else {
      return fade(in: look, onto: whole, with: pen)
    }
    for piece in pieces {
      guard let part = pen.within(Shape(piece.area)) else { continue }
      let (bitmap, frame): (Bitmap, Rect) = piece.tile ?? (look.bitmap, whole)
      if !bitmap.isOpaque { paintGround(of: whole, with: part, hasSmoothEdges: false) }
      part.paint(bitmap, onto: frame, hasSmoothEdges: false)
    }
  }

  /// A live photo's clip may have another shape than its still.
  private func paint(_ clip: ClipLayer, onto whole: Rect, with pen: Pen) {
    let filling: Rect = whole.fill(Size(clip.bitmap.size))
    let isSameShape: Bool = filling.width * filling.height < 1.01 * whole.width * whole.height
    pen.paint(clip.bitmap, onto: isSameShape ? whole : filling, opacity: clip.opacity)
  }

  private func fade(in look: PictureEntry.Look, onto whole: Rect, with pen: Pen) {
    if look.progress < 1 {
      if let before = look.fadingFrom {
        paint(before, onto: whole, with: pen)
      } else {
        paintStandIn(with: pen)
      }
    }
    var fading: Pen = pen
    fading.opacity *= look.progress
    paint(look.bitmap, onto: whole, with: fading)
  }

  private func paintStandIn(with pen: Pen) {
    guard let miniature = pictures[layer.id]?.miniature else { return pen.paint(layer.placeholder) }
    pen.paint(
      miniature, onto: ownShape.frame.fill(Size(miniature.size)),
      opacity: layer.placeholder.alpha)
  }

  private func paint(_ bitmap: Bitmap, onto whole: Rect, with pen: Pen) {
    if !bitmap.isOpaque { paintGround(of: whole, with: pen, hasSmoothEdges: true) }
    let isEnlarged: Bool =
      whole.width * pen.transform.magnification >= Self.squareMagnification
      * Double(bitmap.size.width)
    // A smaller copy that stands in stays soft.
    let hasSquares: Bool =
      isEnlarged
      && pictures[layer.id].map {
        !$0.facts.isScalable && $0.facts.traits.kind != .video && $0.facts.size == Size(bitmap.size)
      }
        == true
    pen.paint(bitmap, onto: whole, hasSquarePixels: hasSquares)
  }

  /// The checkerboard behind clear parts. It moves with the picture, and keeps its own size.
  private func paintGround(of whole: Rect, with pen: Pen, hasSmoothEdges: Bool) {
    guard layer.showsTransparency, let checker = ornaments.checker,
      let area = pen.visibleArea
    else { return }
    let side = Double(Ornaments.checkerSide)
    func starts(from low: Double, to high: Double, anchor: Double) -> StrideTo<Double> {
      stride(from: anchor + ((low - anchor) / side).rounded(.down) * side, to: high, by: side)
    }
    // The middle of a piece lies on the middle of the picture, so a cell needs only one.
    let anchor: Point = whole.center - Point(x: side / 2, y: side / 2)
    let isOnePiece: Bool = max(layer.shape.frame.width, layer.shape.frame.height) <= side
    for y in starts(from: area.y, to: area.maxY, anchor: anchor.y) {
      for x in starts(from: area.x, to: area.maxX, anchor: anchor.x) {
        let piece = Rect(x: x, y: y, width: side, height: side)
        pen.within(Shape(piece))?
          .paint(checker, onto: piece, hasSmoothEdges: hasSmoothEdges && isOnePiece)
      }
    }
  }
}
