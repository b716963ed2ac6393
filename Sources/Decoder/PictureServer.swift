import Imaging
import Posix

/// Answers the program's requests, one at a time.
final class PictureServer {
  /// The picture being viewed stays open, for its next frame or its next sheet of tiles.
  private var current: (path: FilePath, stamp: FileStamp, reader: any PictureReader)?

  func answer(_ request: HelperRequest) -> Result<Rendering, PictureError> {
    Result { () throws(PictureError) in
      let file = try OpenFile(request.path)
      let format = try PictureFormat(of: file)
      if format.completeness(of: file) == .cutShort { throw .incomplete }
      do throws(PictureError) {
        return try render(request.order, of: file, as: format)
      } catch {
        current = nil
        throw error == .damaged && format.completeness(of: file) == .lacksEnding
          ? .incomplete : error
      }
    }
  }

  private func render(_ order: RenderOrder, of file: OpenFile, as format: PictureFormat)
    throws(PictureError) -> Rendering
  {
    if order == .preview, format == .heif { return try HEIFReader.preview(of: file) }
    if current?.path != file.path || current?.stamp != file.stamp { current = nil }
    let reader: any PictureReader =
      if let kept = current?.reader { kept } else {
        try Self.open(file, as: format)
      }
    switch order {
    case .preview, .thumbnail: break
    case .fitted, .sheet, .frame: current = (file.path, file.stamp, reader)
    }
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
    case .png where InterlacedPNGReader.suits(file): try InterlacedPNGReader(file)
    case .png: try VipsReader(file, loader: "pngload_source")
    case .gif: try openGIF(file)
    case .webp: try WebPReader(file)
    case .tiff: try VipsReader(file, loader: "tiffload_source")
    case .jpegXL: try VipsReader(file, loader: "jxlload_source")
    case .heif: try HEIFReader(file)
    case .avif: try AVIFReader(file)
    case .svg: try SVGReader(file)
    case .bmp: try BMPReader(file)
    }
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
