import Glibc
import Helpers
import Imaging
import Posix

/// The loop of one of the pool's threads. Each lane keeps one thread waiting, so that it still has
/// one when all the others are stuck on a file.
struct DecodeWorker: Sendable {
  private enum Step {
    case run(Job)
    /// Sleep until this `Uptime`, unless work comes first.
    case doze(until: Double)
    case announce
    case releaseMemory
    case end
  }

  /// How far decoding yields to the thread that draws. On Linux, niceness is per thread.
  static let niceness: Int32 = 5

  let lane: Lane
  let schedule: Monitor<Schedule>
  let runner: JobRunner
  let options: DecodeOptions
  let didPost: @Sendable () -> Void

  /// Starts the lane's first thread. The others inherit its niceness.
  func start() {
    schedule.withLock { $0.idleThreads[lane] = 1 }
    BackgroundThread.start {
      if lane == .quick || lane == .general { nice(Self.niceness) }
      run()
    }
  }

  @Sendable private func run() {
    var alarm: Double?
    while true {
      let step: Step? = schedule.wait(until: alarm) { nextStep(in: &$0, alarm: alarm) }
      alarm = nil
      switch step {
      case .run(let job): guard perform(job) else { return }
      case .doze(let time): alarm = time
      case .announce: didPost()
      case .releaseMemory: runner.releaseIdleMemory()
      case .end: return
      case nil: continue
      }
    }
  }

  private func nextStep(in schedule: inout Schedule, alarm: Double?) -> Step? {
    let now: Double = Uptime.now
    if schedule.isShutDown { return .end }
    if let job = schedule.claim(for: lane, at: now) { return .run(job) }
    if schedule.failStuckJobs(at: now) { return .announce }
    var due: Double? = schedule.nextChange(in: lane, at: now)
    // The preview lane has the least to do, so it also tidies up, once, after a quiet spell.
    if lane == .preview, schedule.isIdle, let last = schedule.lastActivity {
      due = last + options.idleSeconds
      guard now < last + options.idleSeconds else {
        schedule.lastActivity = nil
        return .releaseMemory
      }
    }
    return due.flatMap { $0 < alarm ?? .infinity ? .doze(until: $0) : nil }
  }

  /// False when the lane has enough other threads.
  private func perform(_ job: Job) -> Bool {
    let needsSpare: Bool = schedule.change {
      let others: Int = $0.idleThreads[lane, default: 1] - 1
      $0.idleThreads[lane] = max(1, others)
      return others == 0
    }
    if needsSpare, !BackgroundThread.start(run) { schedule.withLock { $0.idleThreads[lane]? -= 1 } }
    let limit = TimeLimit(seconds: options.timeLimit) {
      schedule.withLock { $0.mayGoOn(job, at: Uptime.now) }
    }
    let outcome: Job.Outcome = runner.run(job, limit: limit)
    let (isPosted, staysOn): (Bool, Bool) = schedule.change {
      let staysOn: Bool = $0.idleThreads[lane, default: 0] <= $0.width(of: lane)
      if staysOn { $0.idleThreads[lane, default: 0] += 1 }
      $0.lastActivity = Uptime.now
      return ($0.finish(job, with: outcome, at: Uptime.now), staysOn)
    }
    if isPosted { didPost() }
    return staysOn
  }
}
