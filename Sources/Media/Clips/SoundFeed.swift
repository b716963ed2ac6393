import Helpers
import Imaging
import Posix

/// Keeps the device supplied with one clip's sound, on a thread and through a helper of its own, so
/// that slow pictures never make it stutter. It joins the clock wherever that is.
final class SoundFeed: Sendable {
  /// What the player's clock can learn from it.
  enum Report: Equatable {
    case preparing
    /// The moment that is being heard, in seconds.
    case playing(Double)
    /// It has ended, or can't be played.
    case silent
  }

  private struct State {
    /// Nil while no sound is wanted. The stamp is in `Uptime` seconds, or nil for a clock that waits.
    var clock: (seconds: Double, stamp: Double?)?
    /// Counts the times that the device was emptied, so that what was fetched before is dropped.
    var take: Int = 0
    /// The sample after the last that the device was given in this take.
    var cursor: Int?
    /// The sample after the last that there is, once that has been seen.
    var end: Int?
    var hasFailed: Bool = false
    var isClosed: Bool = false

    var clockSample: Int? {
      clock.map { Int(($0.seconds + ($0.stamp.map { Uptime.now - $0 } ?? 0)) * Double(Sound.rate)) }
    }
  }

  /// In samples: one fetch, and how far ahead of the clock the next begins.
  private static let pieceLength: Int = Sound.rate / 4
  private static let lead: Int = Sound.rate / 2
  /// Seconds between looks at the clock.
  private static let glanceSeconds: Double = 0.1

  private let state: Monitor<State> = Monitor(State())
  private let device: any SoundDevice

  init(_ file: MediaFile, device: any SoundDevice, helpers: ClipRelay) {
    self.device = device
    BackgroundThread.start { [state] in
      if device.open() {
        try? helpers.hold(file, isWanted: { !state.withLock { $0.isClosed } }) {
          clip throws(PictureError) in
          try Self.run(clip, state: state, device: device)
        }
        device.close()
      }
      state.withLock { $0.hasFailed = true }
    }
  }

  deinit {
    stop()
    state.change { $0.isClosed = true }
  }

  var report: Report {
    state.withLock {
      guard !$0.hasFailed, $0.clock != nil else { return .silent }
      guard let cursor = $0.cursor else {
        return $0.clockSample ?? 0 >= $0.end ?? .max ? .silent : .preparing
      }
      let waiting: Int = device.waitingCount
      return waiting == 0
        ? .silent : .playing(Double(cursor - waiting - device.latency) / Double(Sound.rate))
    }
  }

  func play(at seconds: Double, isRunning: Bool) {
    let isNew: Bool = state.withLock {
      exchange(&$0.clock, with: (seconds, isRunning ? Uptime.now : nil)) == nil
    }
    if isNew { state.change { _ in } }
  }

  func stop() {
    state.withLock {
      guard $0.clock != nil else { return }
      device.clear()
      ($0.clock, $0.cursor, $0.take) = (nil, nil, $0.take + 1)
    }
  }

  private static func run(_ clip: HeldClip, state: Monitor<State>, device: any SoundDevice)
    throws(PictureError)
  {
    _ = try clip.sound(0..<0)
    while !state.withLock({ $0.isClosed }) {
      _ = state.wait { $0.clock != nil || $0.isClosed ? true : nil }
      guard let (start, take) = state.wait(until: Uptime.now + glanceSeconds, for: nextPiece) ?? nil
      else { continue }
      let bytes: [UInt8] = try clip.sound(start..<start + pieceLength)
      let end: Int = start + bytes.count / Sound.bytesPerSample
      state.withLock {
        if end < start + pieceLength { $0.end = min(end, $0.end ?? end) }
        guard $0.take == take, let now = $0.clockSample else { return }
        // A device that has run dry takes up where a running clock is.
        let isJoining: Bool = device.waitingCount == 0 && $0.clock?.stamp != nil
        let late: Int = isJoining ? max(0, now + device.latency - start) : 0
        device.add(bytes.dropFirst(late * Sound.bytesPerSample))
        $0.cursor = end
      }
    }
  }

  /// The inner nil ends the wait with nothing to fetch.
  private static func nextPiece(in state: inout State) -> (start: Int, take: Int)?? {
    guard !state.isClosed else { return .some(nil) }
    guard let now = state.clockSample else { return nil }
    let start: Int = max(state.cursor ?? now, now - pieceLength)
    return start < min(now + lead, state.end ?? .max) ? (start, state.take) : nil
  }
}
