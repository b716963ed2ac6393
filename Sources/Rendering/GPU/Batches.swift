import CSDL2
import Layout

/// Gathers triangles by their texture, as far as what lies over what allows.
final class Batches {
  final class Batch {
    /// Nil while it has only plain colours.
    fileprivate(set) var texture: Texture?
    fileprivate var hasSquarePixels: Bool = false
    var vertices: [SDL_Vertex] = []
    var indices: [Int32] = []

    /// A plain colour is drawn with the white spot of whichever page.
    fileprivate func takes(_ other: Texture?, hasSquarePixels: Bool) -> Bool {
      guard let texture else { return other?.isPage != false }
      return other.map { $0 === texture && hasSquarePixels == self.hasSquarePixels }
        ?? texture.isPage
    }
  }

  /// Whoever reads it sets it back.
  var callCount: Int = 0
  /// Those past `count` are kept for their memory.
  private var batches: [Batch] = []
  private var count: Int = 0
  private var order: DrawOrder

  init(size: Size) { order = DrawOrder(size: size) }

  /// The one to which a shape's triangles must be added.
  func batch(for texture: Texture?, hasSquarePixels: Bool, bounds: Rect) -> Batch {
    let place: Int =
      (order.earliestBatch(for: bounds)..<count).first {
        batches[$0].takes(texture, hasSquarePixels: hasSquarePixels)
      } ?? count
    count = max(count, place + 1)
    if batches.count < count { batches.append(Batch()) }
    order.add(bounds, to: place)
    let batch: Batch = batches[place]
    if texture != nil { (batch.texture, batch.hasSquarePixels) = (texture, hasSquarePixels) }
    return batch
  }

  func draw(with renderer: OpaquePointer) {
    for batch in batches.prefix(count) {
      if let texture = batch.texture, texture.hasSquarePixels != batch.hasSquarePixels {
        // The change is immediate, and would reach what is still queued.
        SDL_RenderFlush(renderer)
        texture.hasSquarePixels = batch.hasSquarePixels
      }
      SDL_RenderGeometry(
        renderer, batch.texture?.handle, batch.vertices, Int32(batch.vertices.count), batch.indices,
        Int32(batch.indices.count))
      batch.texture = nil
      batch.vertices.removeAll(keepingCapacity: true)
      batch.indices.removeAll(keepingCapacity: true)
    }
    (callCount, count) = (callCount + count, 0)
    order.removeAll()
  }
}
