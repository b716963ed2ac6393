import Imaging
import Posix

/// What a decode is likely to need, from the file's header. Too low a guess costs a second try, and
/// too high a one makes other work wait.
enum MemoryEstimate {
  /// Stands in for a size that only a decoder can tell.
  private static let usualSize: PixelSize = PixelSize(width: 4000, height: 3000)

  /// Throws what a JPEG's header has wrong, which then needs no helper.
  static func bytes(for order: RenderOrder, of file: OpenFile, as format: PictureFormat)
    throws(PictureError) -> Int
  {
    let size: PixelSize
    var heldPerPixel: Int = order == .preview && format == .heif ? 0 : format.heldBytesPerPixel
    if format == .jpeg {
      let header = try JPEGHeader(FileWindow(file))
      size = header.info.size
      if header.isBuffered { heldPerPixel = 2 * header.componentCount }
    } else {
      let tags = EmbeddedTags(file)
      size = tags.size(with: tags.exif) ?? usualSize
    }
    return heldPerPixel * size.pixelCount + resultBytes(for: order, size: size)
  }

  /// Each thread has a stack, a decoder and a tile, and two rows of tiles may wait to be resized.
  static func bytes(for order: RenderOrder, of photo: HEVCPhoto) -> Int {
    let picture: HEVCPicture = photo.picture(for: order) ?? photo.main
    let threadCount: Int = min(order.threadCount, picture.tiles.count)
    let waitingCount: Int = min(2 * picture.columnCount, picture.tiles.count)
    return threadCount * (4 << 20) + 4 * picture.tileSize.pixelCount * (threadCount + waitingCount)
      + resultBytes(for: order, size: photo.main.size)
  }

  private static func resultBytes(for order: RenderOrder, size: PixelSize) -> Int {
    let made: Int = (try? order.plan(for: PictureInfo(size: size)))?.region.size.pixelCount ?? 0
    // The result is held twice while it is turned upright.
    return 2 * 4 * made + 256 * max(size.width, size.height)
  }
}

extension PictureFormat {
  /// What its decoder holds of the whole picture.
  fileprivate var heldBytesPerPixel: Int {
    switch self {
    // A raw file's preview is a JPEG. Developing is rare, and gets its memory on the second try.
    case .jpeg, .raw: 0
    case .png, .tiff, .svg, .ico, .qoi, .video: 4
    case .gif, .webp, .bmp, .heif, .pnm, .tga: 8
    case .avif, .jpegXL: 16
    }
  }
}
