import Layout
import Model

/// Picks out what a screen reader should say though the focus hasn't moved: a notice, a panel's
/// rows, and why the grid is empty.
package struct Announcer {
  private var notice: Notice?
  /// The seconds that it had left. More than that means that it has been shown again.
  private var noticeTime: Double = 0
  private var panelText: String?
  private var emptyText: String?
  private var count: Int = 0
  /// It stays in the outline until the next, since a reader may look at it later.
  package private(set) var latest: Accessible?

  package init() {}

  package mutating func follow(_ gallery: Gallery) {
    let panel: String? = gallery.overlays.openPanel.flatMap {
      $0.rows.isEmpty ? nil : ([$0.title] + $0.rows.map(\.spokenText)).joined(separator: ". ")
    }
    let news: [String] = [
      newNotice(in: gallery.overlays), exchange(&panelText, with: panel) == panel ? nil : panel,
      exchange(&emptyText, with: gallery.emptyText) == emptyText ? nil : emptyText,
    ].compactMap { $0 }
    guard !news.isEmpty else { return }
    count += 1
    latest = Accessible(
      id: .announcement(count), role: .announcement, name: news.joined(separator: ". "),
      frame: Rect(size: .zero))
  }

  private mutating func newNotice(in overlays: Overlays) -> String? {
    let (old, oldTime): (Notice?, Double) = (notice, noticeTime)
    (notice, noticeTime) = (overlays.openNotice, overlays.noticeLevel.deadline ?? 0)
    guard let notice, notice != old || noticeTime > oldTime + 0.01 else { return nil }
    // Progress is told of as it begins, and by the notice of its end.
    return notice.progress != nil && old?.progress != nil ? nil : notice.text
  }
}
