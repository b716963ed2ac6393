import Imaging

/// Which frame of a video to show, and which to decode next. It does no work itself. Times are
/// microseconds of the clip.
struct FrameQueue {
  typealias Frame = (bitmap: Bitmap, span: FrameSpan)

  enum Motion: Equatable {
    /// The very frame is wanted, however long that takes.
    case still
    case scrubbing
    /// On the real clock, which doesn't wait.
    case running
  }

  /// Frames decoded ahead, which absorb a slow one such as a key frame.
  private static let depth: Int = 4
  /// Pictures that are this late, and no less so after `trial`, will not catch up.
  private static let hopelessLag: Int = 120_000
  private static let trial: Int = 250_000

  private(set) var time: Int = 0
  private(set) var motion: Motion = .still
  private(set) var fit: FrameFit
  /// Counts the jumps, so that what was ordered before one can be told apart.
  private(set) var take: Int = 0
  /// Where the clip ends, once that has been seen.
  private(set) var end: Int?
  private var upcoming: [Frame] = []
  /// The last that was handed out in this take.
  private var shown: FrameSpan?
  /// Where the last that was decoded in this take ends.
  private var reached: FrameSpan?
  /// Whether frames have been left out in this take, or have come in another size.
  private var isInexact: Bool = false
  /// When the pictures were last found to be late, and by how much.
  private var lateness: (since: Int, lag: Int)?

  /// A frame on the way to the one that a finger on the bar wants. Only the first shows, or the
  /// picture would race.
  private var rough: Bitmap?
  private var hasShownRoughly: Bool = false

  init(fit: FrameFit) { self.fit = fit }

  /// Whether the frame for the present time has been handed out.
  var isUpToDate: Bool { shown?.covers(time) == true }

  /// When the next frame that is at hand is due.
  var nextStart: Int? { upcoming.first?.span.start }

  mutating func jump(to time: Int) {
    self.time = time
    take += 1
    (upcoming, shown, reached, lateness) = ([], nil, nil, nil)
    (isInexact, hasShownRoughly) = (false, false)
  }

  mutating func follow(time: Int, motion: Motion, fit: FrameFit) {
    if fit != self.fit { isInexact = true }
    (self.time, self.motion, self.fit) = (time, motion, fit)
    // What was good enough in motion isn't at rest.
    if motion != .running, isInexact {
      jump(to: time)
    }
  }

  /// Nil when there is nothing to decode. `now` is the clock's time, which may be a little on.
  mutating func nextOrder(now: Int) -> FrameOrder? {
    guard motion == .running, let reached else {
      let isAtHand: Bool = isUpToDate || upcoming.contains { $0.span.covers(time) }
      return isAtHand ? nil : FrameOrder(time: time, haste: .exact, fit: fit)
    }
    guard !reached.isLast, upcoming.count < Self.depth else { return nil }
    let lag: Int = now - reached.end
    // Once late, it skips until it has a little in hand.
    guard lag > 0 || (lateness != nil && upcoming.count < Self.depth / 2) else {
      lateness = nil
      return FrameOrder(time: reached.end, haste: .onward, fit: fit)
    }
    isInexact = true
    let aim: Int = max(now, reached.end)
    if let before = lateness, now - before.since < Self.trial {
      return FrameOrder(time: aim, haste: .skipping, fit: fit)
    }
    let isHopeless: Bool = lag > Self.hopelessLag && lag >= lateness?.lag ?? .max
    lateness = isHopeless ? nil : (now, lag)
    return FrameOrder(time: aim, haste: isHopeless ? .keyFrame : .skipping, fit: fit)
  }

  mutating func add(_ frame: Frame, for order: FrameOrder, take: Int) {
    if frame.span.isLast { end = frame.span.end }
    guard take == self.take else {
      // A finger that keeps moving would otherwise never see a picture.
      if motion == .scrubbing, upcoming.isEmpty, reached == nil { rough = frame.bitmap }
      return
    }
    guard order.haste != .exact || frame.span.covers(order.time) else {
      if motion == .scrubbing, !exchange(&hasShownRoughly, with: true) { rough = frame.bitmap }
      return
    }
    upcoming.append(frame)
    reached = frame.span
  }

  /// The latest frame that is due, if that is a new one, with the time before it whose frames never showed.
  mutating func takeDue() -> (bitmap: Bitmap, span: FrameSpan?, gap: Int)? {
    guard let place = upcoming.lastIndex(where: { $0.span.start <= time }) else {
      return rough.take().map { ($0, nil, 0) }
    }
    let frame: Frame = upcoming[place]
    let gap: Int = shown.map { frame.span.start - $0.end } ?? 0
    upcoming.removeFirst(place + 1)
    (shown, rough) = (frame.span, nil)
    return (frame.bitmap, frame.span, gap)
  }
}
