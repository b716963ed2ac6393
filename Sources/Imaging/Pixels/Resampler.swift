import CImaging

/// Turns a decoder's rows into one region of the picture at another size.
package final class Resampler {
  /// Complete once every row of the window has been pushed.
  package let output: Bitmap
  /// For the decoders that push their rows from C.
  package let handle: OpaquePointer

  /// `overhang` is how much of the source's last column, and of its last row, lies past the picture.
  package init(
    source: PixelSize, overhang: SIMD2<Double> = .zero, whole: PixelSize, region: PixelRect
  ) throws(PictureError) {
    guard !region.isEmpty, PixelRect(whole).contains(region) else { throw .noSuchPart }
    output = try .allocate(region.size, isOpaque: true)
    guard
      let handle = fv_resampler_new(
        .init(source: Int32(source.width), whole: Int32(whole.width), overhang: overhang.x),
        .init(source: Int32(source.height), whole: Int32(whole.height), overhang: overhang.y),
        region.cRect, output.pixels)
    else { throw .outOfMemory }
    self.handle = handle
  }

  deinit { fv_resampler_free(handle) }

  package func push(_ source: Bitmap) {
    push(all: source.pixels, bytesPerRow: source.bytesPerRow, layout: FV_LAYOUT_NATIVE)
  }

  /// Takes a whole source that is already in memory.
  package func push(all pixels: UnsafeRawPointer, bytesPerRow: Int, layout: fv_layout) {
    fv_resampler_push_all(handle, pixels.assumingMemoryBound(to: UInt8.self), bytesPerRow, layout)
  }
}
