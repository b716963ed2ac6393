import Gallery
import Imaging
import Media

/// A bitmap laid over the window.
package struct Texturing {
  var bitmap: Bitmap
  /// From the window's pixels to the bitmap's.
  var mapping: Affine
  var opacity: Double
  /// False for tiles, whose shared edges would show as lines if each were blended.
  var hasSmoothEdges: Bool = true
  /// Whether the bitmap's pixels show as squares, instead of blending into each other.
  var hasSquarePixels: Bool = false
}

/// What frames have asked of a GPU.
package struct GPUWork {
  package let callCount: Int
  package let uploadedByteCount: Int
}

/// The little that a renderer must do. All of it is in pixels, of the frame before any turn.
package protocol Painter: BitmapUploader {
  /// SDL's name for the renderer.
  var name: String { get }
  /// Whether `present` waits for the display.
  var hasVSync: Bool { get }
  /// While it is false, frames come out empty, and each tries for a new one.
  var hasDevice: Bool { get }

  func beginFrame(ground: Color)
  func fill(_ polygon: Polygon, with color: Color)
  func fill(_ polygon: Polygon, with texturing: Texturing)
  /// What `draw` paints goes on a ground of its own, and is then blended over the frame as a whole.
  func drawLayer(ground: Color, opacity: Double, _ draw: () -> Void)
  /// What has been drawn since `beginFrame`, turned as the window will show it.
  func readPixels() -> Bitmap?
  func present()
  /// For when the driver has been reset. Bitmaps are uploaded again as they are drawn.
  func dropDevice()
  /// Since the last call. Nil without a GPU.
  func takeWork() -> GPUWork?
}

/// For a painter that needs no GPU.
extension Painter {
  package var hasDevice: Bool { true }
  package func dropDevice() {}
  package func takeWork() -> GPUWork? { nil }
}

extension Color {
  /// Red, green and blue, from 0 to 1.
  var channels: (red: Double, green: Double, blue: Double) {
    (Double(rgb >> 16 & 0xFF) / 255, Double(rgb >> 8 & 0xFF) / 255, Double(rgb & 0xFF) / 255)
  }
}
