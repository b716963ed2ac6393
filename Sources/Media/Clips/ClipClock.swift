/// A clip's time on the real clock. It follows the sound, whose device has a pace of its own, and
/// the pictures follow it. Times are in seconds.
struct ClipClock {
  /// The longest that a start waits for the sound, once it has its picture.
  private static let soundPatience: Double = 0.5
  /// The share of an error that is made up in a second. The device reports in steps of some 20 ms,
  /// which would otherwise show as judder.
  private static let gain: Double = 3
  /// Sound that is further out than this has stalled or raced, and has to join again.
  private static let largestError: Double = 0.15

  private(set) var position: Double
  private(set) var isRunning: Bool = false
  private var waited: Double = 0

  init(at position: Double) { self.position = position }

  /// Returns false when the sound has to start again from the new position.
  mutating func advance(by seconds: Double, hasPicture: Bool, sound: SoundFeed.Report) -> Bool {
    guard isRunning else {
      if hasPicture { waited += seconds }
      switch sound {
      case .playing(let heard):
        isRunning = heard >= position || waited > Self.soundPatience
        if heard - position < Self.largestError { position = max(position, heard) }
      case .preparing: isRunning = waited > Self.soundPatience
      case .silent: isRunning = hasPicture
      }
      return true
    }
    position += seconds
    guard case .playing(let heard) = sound else { return true }
    guard abs(heard - position) < Self.largestError else { return false }
    position += (heard - position) * min(1, Self.gain * seconds)
    return true
  }
}
