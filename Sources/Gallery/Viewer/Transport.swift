import Layout
import Model

/// The open video or live photo: what the user has asked of it, and how far it has come. Times are
/// in seconds.
struct Transport {
  let isLive: Bool
  private(set) var cue: Cue
  private(set) var duration: Double?
  private(set) var hasFailed: Bool = false
  /// Whether it was playing when a finger took the bar.
  private var resumes: Bool = false

  /// A video plays at once, and a live photo when it is asked to.
  init(_ id: AssetID, traits: ShotTraits) {
    (isLive, duration, cue) = (traits.kind == .live, traits.duration, Cue(id: id))
    (cue.isPlaying, cue.isShown) = (!isLive, !isLive)
  }

  var hasEnded: Bool { hasFailed || isAtEnd }
  private var isAtEnd: Bool { cue.position >= duration ?? .infinity }

  /// From 0 to 1.
  var fraction: Double { duration.map { min(1, cue.position / $0) } ?? 0 }

  /// From the start, if it has ended.
  mutating func play() {
    if isAtEnd { seek(to: 0) }
    (cue.isPlaying, cue.isShown, hasFailed) = (true, true, false)
  }

  mutating func toggle() { if cue.isPlaying { cue.isPlaying = false } else { play() } }

  mutating func seek(to seconds: Double) {
    cue.position = seconds.clamped(to: 0...(duration ?? max(0, seconds)))
    cue.jumpCount += 1
    cue.isShown = true
  }

  mutating func scrub(to fraction: Double) {
    if !cue.isScrubbing { (resumes, cue.isPlaying, cue.isScrubbing) = (cue.isPlaying, false, true) }
    let seconds: Double = fraction.clamped(to: 0...1) * (duration ?? 0)
    if seconds != cue.position { seek(to: seconds) }
  }

  mutating func endScrubbing() {
    if cue.isScrubbing { (cue.isPlaying, cue.isScrubbing) = (resumes && !hasEnded, false) }
  }

  /// A video stops on its last frame, and a live photo goes back to its still.
  mutating func take(_ progress: ClipProgress) {
    (cue.position, duration) = (progress.position, progress.duration ?? duration)
    hasFailed = progress.failure != nil
    guard cue.isPlaying, hasEnded else { return }
    if isLive { seek(to: 0) }
    (cue.isPlaying, cue.isShown) = (false, !isLive)
  }
}
