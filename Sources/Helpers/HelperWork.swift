import Imaging
import Posix

/// What decides which helper gets a request. Decoding a picture again can take seconds, so one that
/// a helper has open is used, and kept open where possible.
struct HelperWork {
  let kind: HelperKind
  private let file: FileVersion?
  private let keepsPictureOpen: Bool

  init(_ request: HelperRequest, file: OpenFile?, kind: HelperKind? = nil) {
    self.kind = kind ?? HelperKind(for: request)
    self.file = file?.version
    keepsPictureOpen =
      if case .render(let order, _, _) = request, self.kind == .general {
        order.isForViewing
      } else { false }
  }

  /// The place of the best of some idle helpers, of which the last was used most recently.
  func choose(among helpers: [HelperProcess]) -> Int? {
    helpers.lastIndex { file != nil && $0.openPicture == file }
      ?? helpers.lastIndex { keepsPictureOpen || $0.openPicture == nil } ?? helpers.indices.last
  }

  /// What the helper has open once it has done the work.
  func pictureLeftOpen(in helper: HelperProcess) -> FileVersion? {
    keepsPictureOpen || helper.openPicture == file ? file : nil
  }
}
