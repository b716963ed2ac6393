import CImaging
import Imaging

extension Bitmap {
  /// EXIF's orientations for 0 to 3 clockwise quarters.
  private static let orientations: [Int32] = [1, 6, 3, 8]

  /// Nil when there is no memory for it.
  func turned(by quarters: Int) -> Bitmap? {
    guard quarters & 3 != 0 else { return self }
    let turned = Bitmap(size: size.turned(by: quarters), isOpaque: isOpaque, isCleared: false)
    turned.map { Self.turn(pixels, size: size, by: quarters, into: $0.pixels) }
    return turned
  }

  /// For rows with no padding.
  static func turn(
    _ pixels: UnsafePointer<UInt32>, size: PixelSize, by quarters: Int,
    into turned: UnsafeMutablePointer<UInt32>
  ) {
    fv_orient(pixels, Int32(size.width), Int32(size.height), orientations[quarters & 3], turned)
  }
}

extension PixelSize {
  func turned(by quarters: Int) -> PixelSize {
    quarters.isMultiple(of: 2) ? self : PixelSize(width: height, height: width)
  }
}
