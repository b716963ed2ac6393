import Model
import Posix

/// Tells of long work a few times a second, and of short work not at all.
struct ProgressMeter {
  /// Seconds before the first report, and between two.
  private static let interval: Double = 0.25

  private let text: String
  private let total: Int
  private var done: Int = 0
  private var due: Double = Uptime.now + interval

  init(_ text: String, total: Int) {
    self.text = text
    self.total = max(1, total)
  }

  /// Nil unless a report is due.
  mutating func advance(by count: Int) -> Notice? {
    done += count
    guard Uptime.now >= due else { return nil }
    var notice = Notice(text)
    (notice.progress, due) = (min(1, Double(done) / Double(total)), Uptime.now + Self.interval)
    return notice
  }
}
