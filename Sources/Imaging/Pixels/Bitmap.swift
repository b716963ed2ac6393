import Glibc

package struct PixelSize: Hashable, Sendable {
  package var width: Int
  package var height: Int

  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }
}

/// Rows of premultiplied sRGB pixels, each a native `0xAARRGGBB`, with no padding.
///
/// Its maker fills it, and nobody writes to it once it is shared.
package final class Bitmap: @unchecked Sendable {
  package let size: PixelSize
  package let pixels: UnsafeMutablePointer<UInt32>
  /// True when every alpha is 255.
  package var isOpaque: Bool

  /// Makes a clear bitmap, or nil when there is no memory for it.
  package init?(size: PixelSize, isOpaque: Bool) {
    guard size.width > 0, size.height > 0,
      let memory = calloc(size.height, size.width * 4)
    else { return nil }
    self.size = size
    self.isOpaque = isOpaque
    pixels = memory.bindMemory(to: UInt32.self, capacity: size.width * size.height)
  }

  deinit { free(pixels) }

  package var bytesPerRow: Int { size.width * 4 }
  package var byteCount: Int { bytesPerRow * size.height }
}
