/// When a photo frame looks again at its feed and its broken pictures.
struct RefreshTimer {
  /// Seconds between looks during a slideshow or at a server's folder, and while a feed has given nothing to show.
  static let whileShowing: Double = 600
  static let whileEmpty: Double = 30

  private var elapsed: Double = 0

  func remaining(of interval: Double) -> Double { max(0, interval - elapsed) }

  /// Returns true when a look is due. With no interval, time only adds up.
  mutating func advance(by seconds: Double, interval: Double?) -> Bool {
    elapsed += seconds
    guard let interval, remaining(of: interval) < 1e-9 else { return false }
    elapsed = 0
    return true
  }
}
