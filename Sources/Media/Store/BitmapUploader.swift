import Imaging
import Layout

/// What the store needs of a renderer.
package protocol BitmapUploader: AnyObject {
  /// In pixels.
  var largestTextureSide: Int { get }

  /// Makes a bitmap ready to draw, taking what it can from `budget`, in bytes.
  /// Returns false if it must be called again.
  func upload(_ bitmap: Bitmap, budget: inout Int) -> Bool
}

extension Size {
  package init(_ pixels: PixelSize) {
    self.init(width: Double(pixels.width), height: Double(pixels.height))
  }
}

extension PixelSize {
  package init(rounding size: Size) {
    self.init(width: max(1, Int(size.width.rounded())), height: max(1, Int(size.height.rounded())))
  }
}
