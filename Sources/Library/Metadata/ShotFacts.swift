import Imaging
import Model
import Posix

/// What one picture's file and its side files say of it. Any thread may read one.
struct ShotFacts: Equatable, Sendable {
  /// When it was taken. Nil when nothing tells.
  private(set) var taken: ShotDate?
  /// What to order by and show: `taken`, or else when the file was modified.
  private(set) var date: ShotDate?
  /// After orientation. Nil where only a decoder can tell.
  private(set) var size: PixelSize?
  /// Keywords, title, caption, camera and lens, one to a line, in at most 1 kB.
  private(set) var words: String = ""
  /// Nil unless the file carries a thumbnail that matches the picture.
  private(set) var miniature: Miniature?

  /// Width over height.
  var shape: Float? { size.map { Float($0.width) / Float($0.height) } }

  /// `sideFiles` are those of `CompanionIndex.sideFiles(of:)`. Without `readsPixels`, there is no
  /// miniature, and it takes a fraction of the time.
  init(of file: OpenFile, sideFiles: [FilePath], readsPixels: Bool = true) {
    let exif = EXIF(file)
    taken = exif?.dateTaken.map { ShotDate($0) }
    date = taken ?? ShotDate(file.stamp)
    words = [.description, .make, .model, .lensModel].compactMap { exif?.text($0) }
      .joined(separator: "\n")
    guard let format = try? PictureFormat(of: file) else { return }
    let head = PictureHead(of: file, format: format)
    size = head.size
    if readsPixels { miniature = head.miniature }
  }
}
