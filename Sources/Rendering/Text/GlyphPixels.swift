import Imaging

/// The few pixel operations that turn drawn runs into a line.
extension Bitmap {
  /// From the first row that isn't clear to the last; nil when all are.
  var inkedRows: Range<Int>? {
    func hasInk(_ row: Int) -> Bool {
      UnsafeBufferPointer(start: pixels + row * size.width, count: size.width)
        .contains { $0 >> 24 != 0 }
    }
    guard let first = (0..<size.height).first(where: hasInk),
      let last = (0..<size.height).last(where: hasInk)
    else { return nil }
    return first..<last + 1
  }

  /// Copies the part of `source` that lands inside. With a palette, each pixel is replaced by the
  /// entry for its alpha.
  func paste(_ source: Bitmap, x: Int, y: Int, palette: [UInt32]?) {
    let rows: Range<Int> = (y..<y + source.size.height).clamped(to: 0..<size.height)
    let columns: Range<Int> = (x..<x + source.size.width).clamped(to: 0..<size.width)
    for row in rows {
      for column in columns {
        let pixel: UInt32 = source.pixels[(row - y) * source.size.width + column - x]
        pixels[row * size.width + column] = palette?[Int(pixel >> 24)] ?? pixel
      }
    }
  }

}
