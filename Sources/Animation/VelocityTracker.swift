/// Estimates a finger's velocity from its recent positions.
///
///     tracker.add(SIMD2(x, y), at: time)      // on each move
///     let fling = tracker.velocity(at: time)  // on the lift
///
/// The estimate is the slope of a quadratic least-squares fit over the last 100 ms and at most
/// 20 samples. Samples that share a time, as they do after a slow frame, are first spread over
/// the time in which they must have happened.
public struct VelocityTracker: Sendable {
  /// Seconds of history that count.
  private static let horizon: Double = 0.1
  private static let maximumSamples: Int = 20
  /// Seconds without a sample that mean the finger had stopped.
  private static let pause: Double = 0.04
  /// Seconds between the reports of the slowest touchscreens.
  private static let longestReportInterval: Double = 0.02
  /// Seconds by which a time may miss a limit through rounding.
  private static let allowance: Double = 1e-9

  /// The samples that were delivered at one time.
  private struct Bunch {
    var time: Double
    var positions: [SIMD2<Double>]
  }

  private var bunches: [Bunch] = []

  public init() {}

  /// Records a position at `time`, in seconds. A time that runs backwards counts as the latest.
  public mutating func add(_ position: SIMD2<Double>, at time: Double) {
    if let last = bunches.last, time <= last.time {
      bunches[bunches.count - 1].positions.append(position)
      return
    }
    bunches.append(Bunch(time: time, positions: [position]))
    if bunches.count > Self.maximumSamples + 2 { bunches.removeFirst() }
  }

  /// Units a second for a lift at `time`; zero if the finger had paused. It is not limited.
  public func velocity(at time: Double) -> SIMD2<Double> {
    guard bunches.count > 1 else { return .zero }
    let last: Int = bunches.count - 1
    // A lift that waited behind a slow frame looks like a pause of that frame's length.
    let lateness: Double = Double(bunches[last].positions.count - 1) * interval(in: last)
    guard time - bunches[last].time <= Self.pause + lateness + Self.allowance else { return .zero }
    return slopeAtZero(of: recentSamples())
  }

  /// Seconds between the samples of a bunch, and between its first and the one before that.
  private func interval(in index: Int) -> Double {
    guard index > 0 else { return interval(in: 1) }
    let count: Int = bunches[index].positions.count
    let gap: Double = bunches[index].time - bunches[index - 1].time
    // A steady device puts one report more or less into each frame, with no change of pace.
    if let steady = meanInterval, abs(Double(count) - gap / steady) < 1 { return steady }
    let even: Double = count == 1 ? gap : min(gap / Double(count), Self.longestReportInterval)
    // The lift cuts the last bunch short, so it keeps the pace of the full one before it.
    guard index == bunches.count - 1, index > 1 else { return even }
    let earlierCount: Int = bunches[index - 1].positions.count
    let earlierGap: Double = bunches[index - 1].time - bunches[index - 2].time
    guard earlierCount > count, gap < 2 * earlierGap else { return even }
    return min(even, interval(in: index - 1))
  }

  /// Seconds between reports over the last few full bunches; nil unless they really are bunches.
  private var meanInterval: Double? {
    let recent: ArraySlice<Bunch> = bunches.dropLast().suffix(9)
    let count: Int = recent.dropFirst().reduce(0) { $0 + $1.positions.count }
    guard let first = recent.first, let last = recent.last, count >= recent.count
    else { return nil }
    let mean: Double = (last.time - first.time) / Double(count)
    return mean <= Self.longestReportInterval ? mean : nil
  }

  /// The samples that count, newest first, with the newest at time 0.
  private func recentSamples() -> [TimedSample] {
    var samples: [TimedSample] = []
    var age: Double = 0
    for index in bunches.indices.reversed() {
      let interval: Double = interval(in: index)
      for position in bunches[index].positions.reversed() {
        guard age <= Self.horizon + Self.allowance, samples.count < Self.maximumSamples
        else { return samples }
        samples.append(TimedSample(time: -age, position: position))
        // A lone sample says nothing, so it may look back across one long gap.
        if interval > Self.pause + Self.allowance && samples.count > 1 { return samples }
        age += interval
      }
    }
    return samples
  }
}
