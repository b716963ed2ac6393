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
  /// Only a video's frames, on their way to a GPU, are anything but `rgb`. The others are three
  /// planes of bytes: luma, and then Cb and Cr at half its size, rounded up.
  package enum Coding: Int, CaseIterable, Sendable {
    case rgb, bt601, bt601FullRange, bt709
  }

  package let coding: Coding
  package let size: PixelSize
  package let pixels: UnsafeMutablePointer<UInt32>
  /// True when every alpha is 255.
  package var isOpaque: Bool

  /// Nil when there is no memory for it. A maker that fills every pixel needn't have it cleared.
  package init?(size: PixelSize, isOpaque: Bool, coding: Coding = .rgb, isCleared: Bool = true) {
    guard size.width > 0, size.height > 0,
      let memory = isCleared
        ? calloc(size.height, size.width * 4) : reallocarray(nil, size.height, size.width * 4)
    else { return nil }
    self.coding = coding
    self.size = size
    self.isOpaque = isOpaque
    pixels = memory.bindMemory(to: UInt32.self, capacity: size.width * size.height)
  }

  deinit { free(pixels) }

  package var bytesPerRow: Int { size.width * 4 }
  package var byteCount: Int {
    coding == .rgb
      ? bytesPerRow * size.height : size.pixelCount + 2 * size.divided(by: 2).pixelCount
  }

  /// Unless it is `rgb`.
  package var planes: [(bytes: UnsafeMutablePointer<UInt8>, size: PixelSize)] {
    let luma = UnsafeMutableRawPointer(pixels).assumingMemoryBound(to: UInt8.self)
    let half: PixelSize = size.divided(by: 2)
    return [
      (luma, size), (luma + size.pixelCount, half),
      (luma + size.pixelCount + half.pixelCount, half),
    ]
  }
}
