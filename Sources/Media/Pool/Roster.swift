import Glibc

/// The jobs under way, and the rule that keeps slow ones from holding up the rest.
///
/// A job that outlasts its lane's patience gives its place to the next, and needs one of a few places
/// for slow work instead. Those go to the jobs that have had the least time. One without a place is
/// stopped, and starts again when there is one. Times are in `Uptime` seconds.
struct Roster {
  private struct Attempt {
    let lane: Lane
    let serial: Int
    let start: Double
  }

  /// For each lane.
  static let slowPlaceCount: Int = 2
  /// Slow jobs count as equals until one has had this many times as long, so that few start again.
  private static let levelRatio: Double = 8
  /// Patience is this many times the median of the latest jobs, so a slow machine stops none.
  private static let patienceRatio: Double = 3
  private static let recentCount: Int = 9
  /// However slow those were, patience is at most this many times the least.
  private static let longestPatienceRatio: Double = 8
  /// Seconds between looks at slow jobs.
  private static let glanceSeconds: Double = 0.25

  private let leastPatience: Double
  private var running: [DecodeRequest: Attempt] = [:]
  /// The longest that each request ran before it was stopped.
  private var stopped: [DecodeRequest: (lane: Lane, seconds: Double)] = [:]
  private var recent: [Lane: [Double]] = [:]
  private var serial: Int = 0

  init(leastPatience: Double) { self.leastPatience = leastPatience }

  var requests: some Collection<DecodeRequest> { running.keys }

  /// Returns the job's serial number.
  mutating func begin(_ request: DecodeRequest, in lane: Lane, at now: Double) -> Int {
    serial += 1
    running[request] = Attempt(lane: lane, serial: serial, start: now)
    return serial
  }

  /// False for a job that has been written off.
  mutating func end(_ job: Job, with outcome: Job.Outcome, at now: Double) -> Bool {
    guard let attempt = running[job.request], attempt.serial == job.serial else { return false }
    let slowSeconds: Double? = self.slowSeconds(of: job.request, at: now)
    (running[job.request], stopped[job.request]) = (nil, nil)
    switch outcome {
    case .abandoned: stopped[job.request] = slowSeconds.map { (job.lane, $0) }
    case .finished(.success):
      recent[job.lane] =
        (recent[job.lane] ?? []).suffix(Self.recentCount - 1) + [now - attempt.start]
    case .finished(.failure), .needsGeneralLane: break
    }
    return true
  }

  /// Whatever comes of the job is then ignored.
  mutating func writeOff(_ request: DecodeRequest) { running[request] = nil }

  mutating func forgetStopped(notIn wanted: [DecodeRequest]) {
    if !stopped.isEmpty { stopped = stopped.filter { wanted.contains($0.key) } }
  }

  func started(before time: Double) -> [DecodeRequest] {
    running.filter { $0.value.start < time }.map(\.key)
  }

  func quickCount(in lane: Lane, at now: Double) -> Int {
    running.count { $0.value.lane == lane && slowSeconds(of: $0.key, at: now) == nil }
  }

  /// Those under way, and those that were stopped.
  func slowRequests(in lane: Lane, at now: Double) -> [DecodeRequest] {
    running.filter { $0.value.lane == lane && slowSeconds(of: $0.key, at: now) != nil }.map(\.key)
      + stopped.filter { $0.value.lane == lane && running[$0.key] == nil }.map(\.key)
  }

  func mayGoOn(_ job: Job, at now: Double) -> Bool {
    running[job.request]?.serial == job.serial
      && (slowSeconds(of: job.request, at: now) == nil
        || hasSlowPlace(job.request, in: job.lane, at: now))
  }

  func hasSlowPlace(_ request: DecodeRequest, in lane: Lane, at now: Double) -> Bool {
    func rank(_ request: DecodeRequest) -> (level: Double, start: Double) {
      let ratio: Double = (slowSeconds(of: request, at: now) ?? 0) / patience(of: lane)
      return (
        floor(log(max(1, ratio)) / log(Self.levelRatio)), running[request]?.start ?? .infinity
      )
    }
    let own: (Double, Double) = rank(request)
    return slowRequests(in: lane, at: now).count { rank($0) < own } < Self.slowPlaceCount
  }

  /// When the passing of time may next let the lane start something. Nil while it is idle.
  func nextChange(in lane: Lane, at now: Double) -> Double? {
    running.values.filter { $0.lane == lane }.map { $0.start + patience(of: lane) }
      .map { $0 > now ? $0 : now + Self.glanceSeconds }.min()
  }

  /// The longest that it has run. Nil for a request that isn't slow.
  private func slowSeconds(of request: DecodeRequest, at now: Double) -> Double? {
    let earlier: Double? = stopped[request]?.seconds
    guard let attempt = running[request] else { return earlier }
    let age: Double = now - attempt.start
    return earlier.map { max($0, age) } ?? (age >= patience(of: attempt.lane) ? age : nil)
  }

  private func patience(of lane: Lane) -> Double {
    let times: [Double] = recent[lane]?.sorted() ?? []
    // A phone's HEIC takes several times as long as its JPEG.
    let least: Double = lane == .general ? 3 * leastPatience : leastPatience
    // Jobs not yet seen count as instant, so one slow file doesn't pass for a slow machine.
    let median: Double = times.dropLast(Self.recentCount / 2).last ?? 0
    return min(max(least, Self.patienceRatio * median), Self.longestPatienceRatio * least)
  }
}
