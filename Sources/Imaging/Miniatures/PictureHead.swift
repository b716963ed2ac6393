import Posix

/// What a file tells of its pixels without their being decoded.
package struct PictureHead {
  /// After orientation. Nil where only a decoder can tell.
  package private(set) var size: PixelSize?
  /// From an embedded thumbnail that matches the picture.
  package private(set) var miniature: Miniature?

  package init(of file: OpenFile, format: PictureFormat) {
    guard format == .jpeg else {
      size = format.size(inHead: file.read(at: 0, count: PictureFormat.headLength))
      return
    }
    guard let picture = try? JPEGReader(file) else { return }
    size = picture.info.size
    miniature = try? EmbeddedPreview.read(from: file, of: picture, forScreen: false)
      .map(Miniature.init(of:))
  }
}
