import CLinux
import Glibc
import Helpers
import Imaging
import Posix

/// Decodes one clip's frames on a thread of its own, as its `FrameQueue` asks.
final class FrameFeed: Sendable {
  struct State {
    var queue: FrameQueue
    /// Nil until the clip has been opened.
    var info: PictureInfo?
    var failure: PictureError?
    var wantsFrames: Bool = false
    /// When `queue.time` was set, in `Uptime` seconds.
    var stamp: Double = 0
    var isClockRunning: Bool = false
    /// Counts the helper's answers, so that a long seek can be told from a hung one.
    var answerCount: Int = 0
    var isClosed: Bool = false
  }

  /// It yields to the thread that draws and to the sound, and comes before thumbnails.
  private static let niceness: Int32 = 2

  let state: Monitor<State>

  /// The clip is opened after `delay` seconds, or once frames are wanted. `wake` is called from that
  /// thread when there is news.
  init(
    _ file: MediaFile, fit: FrameFit, delay: Double, helpers: ClipRelay,
    wake: @escaping @Sendable () -> Void
  ) {
    state = Monitor(State(queue: FrameQueue(fit: fit)))
    BackgroundThread.start { [state] in
      nice(Self.niceness)
      // Thumbnails get allocated between the frames, and would pin the heap at its largest.
      defer { malloc_trim(0) }
      _ = state.wait(until: Uptime.now + delay) { $0.wantsFrames || $0.isClosed ? true : nil }
      do throws(PictureError) {
        try helpers.hold(file, isWanted: { !state.withLock { $0.isClosed } }) {
          clip throws(PictureError) in
          try Self.run(clip, state: state, wake: wake)
        }
      } catch {
        Self.report(to: state, wake: wake) { $0.failure = error }
      }
    }
  }

  deinit { state.change { $0.isClosed = true } }

  private static func run(_ clip: HeldClip, state: Monitor<State>, wake: () -> Void)
    throws(PictureError)
  {
    let info: PictureInfo = try clip.describe()
    report(to: state, wake: wake) { $0.info = info }
    while let (order, take) = state.wait(for: nextOrder) ?? nil {
      let frame: FrameQueue.Frame = try clip.frame(order)
      report(to: state, wake: wake) { $0.queue.add(frame, for: order, take: take) }
    }
  }

  /// The inner nil ends the thread.
  private static func nextOrder(in state: inout State) -> (FrameOrder, take: Int)?? {
    if state.isClosed { return .some(nil) }
    let now: Int =
      state.queue.time + (state.isClockRunning ? Int((Uptime.now - state.stamp) * 1e6) : 0)
    guard state.wantsFrames, let order = state.queue.nextOrder(now: now) else { return nil }
    return (order, state.queue.take)
  }

  /// A loop that has a frame waiting wakes for that by itself.
  private static func report(
    to state: Monitor<State>, wake: () -> Void, change: (inout State) -> Void
  ) {
    state.withLock {
      let isExpected: Bool = $0.queue.nextStart != nil && $0.queue.motion == .running
      change(&$0)
      $0.answerCount += 1
      if !$0.isClosed, !isExpected || $0.failure != nil { wake() }
    }
  }
}
