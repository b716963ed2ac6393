import Media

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

  /// A resized copy, each of whose pixels is the mean of the area that it covers.
  func areaAveraged(to newSize: PixelSize) -> Bitmap? {
    guard let result = Bitmap(size: newSize, isOpaque: false) else { return nil }
    let columns: [[Share]] = Self.shares(of: size.width, among: newSize.width)
    for (y, rowShares) in Self.shares(of: size.height, among: newSize.height)
      .enumerated()
    {
      for (x, columnShares) in columns.enumerated() {
        var sum: SIMD4<Float> = SIMD4(repeating: 0.5)
        for row in rowShares {
          for column in columnShares {
            let pixel: UInt32 = pixels[row.index * size.width + column.index]
            guard pixel != 0 else { continue }
            let channels: SIMD4<UInt8> = unsafeBitCast(pixel, to: SIMD4<UInt8>.self)
            sum += SIMD4<Float>(channels) * (row.weight * column.weight)
          }
        }
        let mean: SIMD4<UInt8> = SIMD4(UInt8(sum.x), UInt8(sum.y), UInt8(sum.z), UInt8(sum.w))
        result.pixels[y * newSize.width + x] = unsafeBitCast(mean, to: UInt32.self)
      }
    }
    return result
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

  private typealias Share = (index: Int, weight: Float)

  /// For each new pixel along one axis, the old pixels under it, with weights that sum to 1.
  private static func shares(of oldCount: Int, among newCount: Int) -> [[Share]] {
    (0..<newCount).map { position in
      // In units of 1 / newCount of an old pixel, which keeps the edges whole numbers.
      let span: Range<Int> = position * oldCount..<(position + 1) * oldCount
      return (span.lowerBound / newCount...(span.upperBound - 1) / newCount).map { index in
        let overlap: Int = span.clamped(to: index * newCount..<(index + 1) * newCount).count
        return (index, Float(overlap) / Float(oldCount))
      }
    }
  }
}
