import CCairo
import Imaging
import Posix

extension Bitmap {
  /// Writes a PNG. An opaque bitmap is written as RGB, whatever its alpha bytes hold.
  package func writePNG(to path: FilePath) throws(PictureError) {
    let surface: OpaquePointer? = makeSurface(isOpaque ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32)
    defer { cairo_surface_destroy(surface) }
    let status: cairo_status_t = withExtendedLifetime(self) {
      path.withCString { cairo_surface_write_to_png(surface, $0) }
    }
    guard status == CAIRO_STATUS_SUCCESS else {
      throw PictureError(String(cString: cairo_status_to_string(status)))
    }
  }

  /// A surface that borrows these pixels, for the caller to destroy. If cairo refuses the size, the
  /// surface is inert rather than nil.
  func makeSurface(_ format: cairo_format_t) -> OpaquePointer? {
    cairo_image_surface_create_for_data(
      UnsafeMutableRawPointer(pixels).assumingMemoryBound(to: UInt8.self), format,
      Int32(clamping: size.width), Int32(clamping: size.height), Int32(clamping: bytesPerRow))
  }
}
