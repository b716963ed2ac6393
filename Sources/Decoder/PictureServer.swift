import Decoding
import Imaging
import Posix

/// Opens each format with its reader.
final class PictureServer {
  /// The picture being viewed stays open, for its next frame or its next sheet of tiles.
  private var current: (version: FileVersion, reader: any PictureReader)?

  func render(_ order: RenderOrder, of file: OpenFile, as format: PictureFormat)
    throws(PictureError) -> Rendering
  {
    if format.completeness(of: file) == .cutShort { throw .incomplete }
    do throws(PictureError) {
      return try draw(order, of: file, as: format)
    } catch {
      current = nil
      throw error == .damaged && format.completeness(of: file) == .lacksEnding
        ? .incomplete : error
    }
  }

  private func draw(_ order: RenderOrder, of file: OpenFile, as format: PictureFormat)
    throws(PictureError) -> Rendering
  {
    if current?.version != file.version { current = nil }
    if order == .preview, format == .heif { return try HEIFReader.preview(of: file) }
    let reader: any PictureReader =
      if let kept = current?.reader { kept } else {
        try Self.open(file, as: format)
      }
    if order.isForViewing { current = (file.version, reader) }
    let frame: Int = if case .frame(let index, _) = order { index } else { 0 }
    guard (0..<max(1, reader.info.frameDelays.count)).contains(frame) else { throw .noSuchPart }
    (reader as? any AnimatedReader)?.frame = frame
    return try reader.render(order)
  }

  private static func open(_ file: OpenFile, as format: PictureFormat) throws(PictureError)
    -> any PictureReader
  {
    switch format {
    case .jpeg: try JPEGReader(file)
    case .png: try openPNG(file)
    case .gif: try openGIF(file)
    case .webp: try WebPReader(file)
    case .tiff: try VipsReader(file, loader: "tiffload_source")
    case .jpegXL: try JXLReader(file)
    case .heif: try HEIFReader(file)
    case .avif: try AVIFReader(file)
    case .svg: try SVGReader(file)
    case .bmp: try PixbufReader(bmp: file)
    case .pnm: try PixbufReader(file, type: "pnm")
    case .tga:
      if let bytes = PlainTGA.bytes(from: file) {
        try PixbufReader(bytes, count: bytes.count, type: "tga")
      } else {
        try PixbufReader(file, type: "tga")
      }
    case .qoi: try BitmapReader(qoi: file)
    case .raw: try RawReader(file)
    case .video: throw .unsupported
    case .ico:
      switch try IconPicture(in: file) {
      case .png(let bytes): try BitmapReader(png: bytes)
      case .bitmap(let bytes): try PixbufReader(bytes, count: bytes.count, type: "ico")
      }
    }
  }

  private static func openPNG(_ file: OpenFile) throws(PictureError) -> any PictureReader {
    if let reader = AnimatedPNG(file).flatMap({ try? APNGReader($0, in: file) }) { return reader }
    if InterlacedPNGReader.suits(file) { return try InterlacedPNGReader(file) }
    return try VipsReader(file, loader: "pngload_source")
  }

  private static func openGIF(_ file: OpenFile) throws(PictureError) -> any PictureReader {
    do throws(PictureError) {
      return try GIFReader(file)
    } catch {
      // libvips accepts code sizes beyond the standard's, which giflib refuses. It gives a still.
      guard error == .damaged, PictureFormat.gif.completeness(of: file) == .noSignOfLoss else {
        throw error
      }
      return try VipsReader(file, loader: "gifload_source")
    }
  }
}
