import Helpers
import Imaging
import Model
import Posix

/// One clip while it is open: its time, its frames and its sound. Times are in seconds.
final class OpenClip {
  /// A live photo's clip is opened ahead of its playing, but not while the photo flies in or is
  /// leafed past.
  private static let idleDelay: Double = 0.5

  let file: MediaFile
  private(set) var cue: Cue
  private(set) var position: Double
  private let options: ClipOptions
  private let frames: FrameFeed
  private var sound: SoundFeed?
  /// Nil unless it is playing on the real clock.
  private var clock: ClipClock?
  /// What its poster has told, until it can tell for itself.
  private let expected: PictureInfo?

  init(
    _ file: MediaFile, cue: Cue, expected: PictureInfo?, options: ClipOptions,
    wake: @escaping @Sendable () -> Void
  ) {
    (self.file, self.cue, self.expected, self.options) = (file, cue, expected, options)
    position = cue.position
    frames = FrameFeed(
      file, fit: options.fit(for: cue), delay: options.isSimulated ? 0 : Self.idleDelay,
      helpers: options.frameHelpers, wake: wake)
    follow(cue)
  }

  var hasSound: Bool { info?.hasSound == true }
  var answerCount: Int { frames.state.withLock { $0.answerCount } }

  var progress: ClipProgress {
    ClipProgress(
      id: cue.id, jumpCount: cue.jumpCount, position: min(position, duration ?? position),
      duration: duration,
      failure: frames.state.withLock { $0.failure?.reason })
  }

  /// True until it has been opened, and the frame that is due has been taken.
  var isAwaited: Bool {
    frames.state.withLock {
      $0.failure == nil && ($0.info == nil || (cue.isShown && !$0.queue.isUpToDate))
    }
  }

  /// Until it ends.
  var remaining: Double? { cue.isPlaying ? duration.map { max(0, $0 - position) } : nil }

  /// Until the next frame that is at hand is due. While the clock waits to start, it is soon.
  var deadline: Double? {
    guard let clock else { return nil }
    guard clock.isRunning else { return 0.01 }
    return frames.state.withLock { $0.queue.nextStart }.map { max(0, Double($0) / 1e6 - position) }
  }

  func follow(_ new: Cue) {
    let jumps: Bool = new.jumpCount != cue.jumpCount
    if jumps {
      position = new.position
      frames.state.withLock { $0.queue.jump(to: time) }
    }
    cue = new
    if jumps || !cue.isPlaying {
      clock = nil
      sound?.stop()
    }
    if cue.isPlaying, !options.isSimulated, clock == nil { clock = ClipClock(at: position) }
    passOnTime()
  }

  func advance(by seconds: Double) {
    guard cue.isPlaying else { return }
    if clock?.advance(by: seconds, hasPicture: !isAwaited, sound: sound?.report ?? .silent) == false
    {
      sound?.stop()
    }
    position = min(clock?.position ?? position + seconds, duration ?? .infinity)
    passOnTime()
  }

  /// The frame that is due, if it is a new one.
  func takeFrame(counting statistics: inout ClipStatistics) -> Bitmap? {
    guard cue.isShown, let due = frames.state.change({ $0.queue.takeDue() }) else { return nil }
    if clock?.isRunning == true, let span = due.span {
      statistics.count(span, after: due.gap, at: time)
    }
    passOnTime()
    return due.bitmap
  }

  private var info: PictureInfo? { frames.state.withLock { $0.info } ?? expected }

  /// In microseconds.
  private var time: Int { Int((position * 1e6).rounded()) }

  private var duration: Double? {
    (frames.state.withLock { $0.queue.end } ?? info?.duration).map { Double($0) / 1e6 }
  }

  private func passOnTime() {
    let isRunning: Bool = clock?.isRunning == true
    frames.state.change {
      ($0.wantsFrames, $0.stamp) = (cue.isShown, Uptime.now)
      $0.queue.follow(
        time: time, motion: cue.isScrubbing ? .scrubbing : clock == nil ? .still : .running,
        fit: options.fit(for: cue))
      $0.isClockRunning = isRunning
    }
    // Letting the feed go lets the device sleep.
    guard clock != nil, !cue.isMuted, hasSound, let device = options.device else {
      sound = nil
      return
    }
    sound = sound ?? SoundFeed(file, device: device, helpers: options.soundHelpers)
    // Sound that began before its picture would be ahead of it.
    if isRunning || !isAwaited { sound?.play(at: position, isRunning: isRunning) }
  }
}
