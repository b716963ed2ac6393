import CImaging

/// Turns a decoder's rows into one region of the picture at another size.
package final class Resampler {
  /// Complete once every row of the window has been pushed.
  package let output: Bitmap
  /// For the decoders that push their rows from C.
  package let handle: OpaquePointer

  package init(source: PixelSize, whole: PixelSize, region: PixelRect) throws(PictureError) {
    guard !region.isEmpty, PixelRect(whole).contains(region) else { throw .noSuchPart }
    output = try .allocate(region.size, isOpaque: true)
    guard
      let handle = fv_resampler_new(
        Int32(source.width), Int32(source.height), Int32(whole.width), Int32(whole.height),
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
