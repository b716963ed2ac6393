import Posix

extension EmbeddedTags {
  /// The size that the header states, after orientation, for the formats that the helper decodes.
  /// Nil where only it can tell. `exif` is this file's.
  package func size(with exif: EXIF?) -> PixelSize? {
    let orientation = Orientation(exif: Int(exif?.number(.orientation) ?? 1))
    let size: PixelSize? =
      switch format {
      case .heif, .avif: HEIFItems(file)?.size
      case .tiff:
        orientation.turn(
          PixelSize(width: Int(exif?.number(.width) ?? 0), height: Int(exif?.number(.height) ?? 0)))
      // A decoder that streams doesn't see a turn that is stated after the pixels.
      case .png where orientation != .upright: nil
      case .png, .webp, .gif, .bmp, .qoi:
        format?.storedSize(inHead: file.read(at: 0, count: 32)).map(orientation.turn)
      case .jpeg, .jpegXL, .svg, .pnm, .tga, .ico, .raw, .video, nil: nil
      }
    return size.flatMap { (try? Limits.check($0, isStreamed: true)) == nil ? nil : $0 }
  }
}
