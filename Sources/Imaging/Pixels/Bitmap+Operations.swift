import CImaging

extension Bitmap {
  /// Halving stops before the longer side would fall under this many pixels.
  private static let smallestLevelSide: Int = 32

  package static func allocate(
    _ size: PixelSize, isOpaque: Bool, coding: Coding = .rgb, isCleared: Bool = true
  )
    throws(PictureError) -> Bitmap
  {
    guard let bitmap = Bitmap(size: size, isOpaque: isOpaque, coding: coding, isCleared: isCleared)
    else {
      throw .outOfMemory
    }
    return bitmap
  }

  /// A copy of an area, which repeats the edge where it reaches outside.
  package func cropped(to area: PixelRect) throws(PictureError) -> Bitmap {
    let part: Bitmap = try .allocate(area.size, isOpaque: isOpaque)
    fv_copy_area(pixels, Int32(size.width), Int32(size.height), area.cRect, part.pixels)
    return part
  }

  /// Replaces pixels with those of a patch, or lays it over them. It must lie wholly inside.
  package func paste(_ patch: Bitmap, x: Int, y: Int, blends: Bool = false) {
    precondition(
      PixelRect(size).contains(
        PixelRect(x: x, y: y, width: patch.size.width, height: patch.size.height)))
    for row in 0..<patch.size.height {
      let (from, to) = (patch.pixels + row * patch.size.width, pixels + (y + row) * size.width + x)
      if blends {
        fv_lay_over(from, to, patch.size.width)
      } else {
        to.update(from: from, count: patch.size.width)
      }
    }
  }

  package func resized(to whole: PixelSize) throws(PictureError) -> Bitmap {
    if whole == size { return self }
    let resampler = try Resampler(source: size, whole: whole, region: PixelRect(whole))
    resampler.push(self)
    if !isOpaque { resampler.output.settleAlpha() }
    return resampler.output
  }

  /// Makes the pixels valid premultiplied ones, and finds out whether they are opaque.
  package func settleAlpha() { isOpaque = fv_clamp_to_alpha(pixels, size.pixelCount) }

  /// This bitmap, then its halvings.
  package func withHalvings() throws(PictureError) -> [Bitmap] {
    var levels: [Bitmap] = [self]
    while let last = levels.last,
      max(last.size.width, last.size.height) >= 2 * Self.smallestLevelSide
    {
      levels.append(try last.halved())
    }
    return levels
  }

  /// An odd side is resampled, because dropping its last pixel would shift the picture.
  private func halved() throws(PictureError) -> Bitmap {
    let half: PixelSize = size.divided(by: 2)
    guard size.width.isMultiple(of: 2), size.height.isMultiple(of: 2) else {
      return try resized(to: half)
    }
    let bitmap: Bitmap = try .allocate(half, isOpaque: isOpaque)
    fv_halve(pixels, Int32(size.width), Int32(size.height), bitmap.pixels)
    return bitmap
  }
}
