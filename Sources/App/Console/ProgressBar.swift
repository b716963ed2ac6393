import Glibc

/// Progress on standard error: one line that is redrawn on a terminal, and else a line for each tenth.
struct ProgressBar {
  /// In characters. With the label, it fits a terminal of 50 columns.
  private static let width: Int = 30

  let label: String
  var isTerminal: Bool =
    isatty(STDERR_FILENO) == 1 && getenv("TERM").map { strcmp($0, "dumb") } != 0
  private var shown: Int?

  init(_ label: String) { self.label = label }

  /// What to write for a fraction from 0 to 1. Empty when there is nothing new.
  mutating func text(for fraction: Double) -> String {
    let step: Int = isTerminal ? 1 : 10
    let percent: Int = Int(fraction * 100) / step * step
    guard percent > shown ?? -1 else { return "" }
    shown = percent
    guard isTerminal else { return "\(label): \(percent)%\n" }
    let filled: Int = percent * Self.width / 100
    let bar: String =
      String(repeating: "#", count: filled) + String(repeating: "-", count: Self.width - filled)
    return "\r\(label) [\(bar)] \(percent)%" + (percent == 100 ? "\n" : "")
  }
}
