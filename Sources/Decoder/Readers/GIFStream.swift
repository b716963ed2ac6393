import CCodecs
import Imaging
import Posix

/// One pass over a GIF's images.
final class GIFStream {
  let screen: PixelSize
  private let file: OpenFile
  private let handle: OpaquePointer

  init(_ file: OpenFile) throws(PictureError) {
    var width: Int32 = 0
    var height: Int32 = 0
    guard let handle = fv_gif_open(file.descriptor, &width, &height) else {
      throw .damaged
    }
    self.file = file
    self.handle = handle
    screen = PixelSize(width: Int(width), height: Int(height))
  }

  deinit { fv_gif_close(handle) }

  /// The next image, which must then be skipped or drawn. Nil at the end.
  func next() throws(PictureError) -> fv_gif_image? {
    var image = fv_gif_image()
    switch fv_gif_next(handle, &image) {
    case FV_GIF_IMAGE: return image
    case FV_GIF_END: return nil
    default: throw .damaged
    }
  }

  func skip() throws(PictureError) {
    guard fv_gif_skip(handle) else { throw .damaged }
  }

  func draw(on canvas: Bitmap) throws(PictureError) {
    guard fv_gif_draw(handle, canvas.pixels, Int32(canvas.size.width), Int32(canvas.size.height))
    else { throw .damaged }
  }
}
