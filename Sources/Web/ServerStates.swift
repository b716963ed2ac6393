/// Which servers are away, or have asked to be left alone. Times are in `Uptime` seconds.
struct ServerStates {
  private struct Strain {
    /// When the refusals began.
    var start: Double
    var pauseEnd: Double
    var pauseCount: Int = 0
  }

  /// What becomes of a request that is due.
  enum Admission: Equatable {
    case go
    case wait(until: Double)
    /// The wait would be too long for a picture that someone is looking for.
    case refuse
  }

  /// Seconds for which saved copies are used at once, after their server couldn't be reached.
  private static let outageSeconds: Double = 30
  /// Seconds. Where the server names no time, each pause is twice the last.
  private static let pauses: ClosedRange<Double> = 0.5...60
  private static let longestAskedPause: Double = 3600

  private let patience: Double
  private var outageEnds: [String: Double] = [:]
  private var silent: Set<String> = []
  private var strains: [String: Strain] = [:]

  /// `patience` is the seconds for which requests wait on a server that refuses them all.
  init(patience: Double) { self.patience = patience }

  /// Whether a saved copy is better than asking.
  func isAway(_ server: String, at now: Double) -> Bool {
    now < max(outageEnds[server] ?? 0, strains[server]?.pauseEnd ?? 0)
  }

  /// True from a refusal until the next success. Such a server gets one request at a time.
  func isStrained(_ server: String) -> Bool { strains[server] != nil }

  /// True from a request that waited its whole time in vain, until the next answer.
  func isSilent(_ server: String) -> Bool { silent.contains(server) }

  func admission(to server: String, at now: Double) -> Admission {
    guard let strain = strains[server], now < strain.pauseEnd else { return .go }
    return strain.pauseEnd - strain.start > patience ? .refuse : .wait(until: strain.pauseEnd)
  }

  mutating func noteUnreachable(_ server: String, isSilent: Bool, at now: Double) {
    if isSilent { silent.insert(server) }
    outageEnds[server] = now + Self.outageSeconds
  }

  /// After a 429 or a 503, with the seconds of its `Retry-After`.
  mutating func noteRefusal(by server: String, retryAfter: Int?, at now: Double) {
    silent.remove(server)
    var strain: Strain = strains[server] ?? Strain(start: now, pauseEnd: now)
    // Requests that were under way together are refused together, and count once.
    if now >= strain.pauseEnd { strain.pauseCount += 1 }
    let doubled: Double = Self.pauses.lowerBound * Double(1 << min(strain.pauseCount - 1, 16))
    let pause: Double =
      retryAfter.map { min(Double($0), Self.longestAskedPause) }
      ?? min(doubled, Self.pauses.upperBound)
    strain.pauseEnd = max(strain.pauseEnd, now + pause)
    strains[server] = strain
  }

  /// An answer to a request from before a pause doesn't end that pause.
  mutating func noteAnswer(from server: String, at now: Double) {
    outageEnds[server] = nil
    silent.remove(server)
    if now >= strains[server]?.pauseEnd ?? 0 { strains[server] = nil }
  }
}
