extension Bitmap {
  /// The brightest that a channel may be in a letterbox bar, after compression.
  private static let barBrightness: UInt32 = 48

  /// A preview without the black bars that pad it out from the shape of its picture.
  /// Nil when the shapes differ for another reason than bars: the picture was cropped or turned.
  package func removingBars(toMatch shape: PixelSize)
    throws(PictureError) -> Bitmap?
  {
    let outer: PixelSize = size
    let inner: PixelSize = shape.scaled(
      by: min(
        Double(outer.width) / Double(shape.width), Double(outer.height) / Double(shape.height)))
    let barWidth: Int = (outer.width - inner.width) / 2
    let barHeight: Int = (outer.height - inner.height) / 2
    if barWidth == 0, barHeight == 0 { return self }
    let isDark: Bool = (1...7).allSatisfy { step in
      let x: Int = barWidth > 0 ? barWidth / 3 : outer.width * step / 8
      let y: Int = barWidth > 0 ? outer.height * step / 8 : barHeight / 3
      let pixel: UInt32 = pixels[y * outer.width + x]
      return max(pixel >> 16 & 0xFF, pixel >> 8 & 0xFF, pixel & 0xFF) <= Self.barBrightness
    }
    // One more pixel goes with each bar, because compression bleeds the black into it.
    let area: PixelRect = PixelRect(outer).outset(
      x: barWidth > 0 ? -barWidth - 1 : 0, y: barHeight > 0 ? -barHeight - 1 : 0)
    guard isDark || max(barWidth, barHeight) <= 2, !area.isEmpty else { return nil }
    return try cropped(to: area)
  }
}
