import Imaging
import Model
import Posix

/// What one picture's file and its side files say of it. Any thread may read one.
struct ShotFacts: Equatable, Sendable {
  /// When it was taken. Nil when nothing tells.
  let taken: ShotDate?
  /// What to order by and show: `taken`, or else when the file was modified.
  let date: ShotDate?
  /// After orientation. Nil where only a decoder can tell.
  private(set) var size: PixelSize?
  /// Keywords, title, caption, camera and lens, one to a line, in at most 4 kB.
  let words: String
  let keywords: [String]
  let judgement: Judgement
  let holdsClip: Bool
  /// Nil unless the file carries a thumbnail that matches the picture.
  private(set) var miniature: Miniature?
  /// False when a part went unread for want of a helper.
  let isComplete: Bool

  /// Width over height.
  var shape: Float? { size.map { Float($0.width) / Float($0.height) } }

  /// `sideFiles` are those of `CompanionIndex.sideFiles(of:)`.
  init(of file: OpenFile, sideFiles: [FilePath], raws: [FilePath] = []) {
    let tags = ShotTags(of: file, sideFiles: sideFiles, raws: raws)
    taken = tags.taken
    date = taken ?? ShotDate(file.stamp)
    (words, keywords) = (tags.words, tags.keywords)
    (judgement, holdsClip) = (tags.judgement, tags.holdsClip)
    if tags.embedded.format != .jpeg {
      size = tags.embedded.size(with: tags.exif)
    } else if let header = try? JPEGHeader(FileWindow(file)) {
      size = header.info.size
      if header.thumbnail != nil { miniature = tags.miniature }
    }
    isComplete = !tags.lacksHelper
  }
}
