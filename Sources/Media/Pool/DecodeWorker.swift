import Glibc
import Imaging
import Posix

/// The loop of one of the pool's threads.
struct DecodeWorker: Sendable {
  private enum Step {
    case run(Job)
    /// Sleep until this `Uptime`, unless work comes first.
    case doze(until: Double)
    case releaseMemory
    case end
  }

  /// How far decoding yields to the thread that draws. On Linux, niceness is per thread.
  private static let niceness: Int32 = 5

  let lane: Lane
  let schedule: Monitor<Schedule>
  let runner: JobRunner
  let options: DecodeOptions
  let didPost: @Sendable () -> Void

  func run() {
    if lane == .local || lane == .helper { nice(Self.niceness) }
    var alarm: Double?
    while true {
      let step: Step? = schedule.wait(until: alarm) { nextStep(in: &$0, hasAlarm: alarm != nil) }
      alarm = nil
      switch step {
      case .run(let job): perform(job)
      case .doze(let time): alarm = time
      case .releaseMemory: runner.releaseIdleMemory()
      case .end: return
      case nil: continue
      }
    }
  }

  private func nextStep(in schedule: inout Schedule, hasAlarm: Bool) -> Step? {
    if schedule.isShutDown { return .end }
    if let job = schedule.claim(for: lane) { return .run(job) }
    // The preview thread has the least to do, so it also tidies up, once, after a quiet spell.
    guard lane == .preview, schedule.isIdle, let last = schedule.lastActivity
    else { return nil }
    let due: Double = last + options.idleSeconds
    if Uptime.now < due { return hasAlarm ? nil : .doze(until: due) }
    schedule.lastActivity = nil
    return .releaseMemory
  }

  private func perform(_ job: Job) {
    let limit = TimeLimit(seconds: options.timeLimit) {
      schedule.withLock { $0.isWanted(job.request) }
    }
    let outcome: Job.Outcome = runner.run(job, limit: limit)
    let isPosted: Bool = schedule.change {
      $0.lastActivity = Uptime.now
      return $0.finish(job, with: outcome)
    }
    if isPosted { didPost() }
  }
}
