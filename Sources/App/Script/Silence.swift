import Posix

/// How long a script has waited with no result, in the time of those that it waits for.
///
/// Working counts, and so does being stuck on a disk. Waiting for a processor doesn't, so a busy
/// machine gives up on the same files as an idle one.
struct Silence {
  private(set) var seconds: Double = 0
  private var last: (time: Double, processorTime: Double)?

  /// Call it after each spell in which nothing came.
  mutating func lengthen(helpers: [Int32]) {
    let (now, activity) = (Uptime.now, ProcessActivity(including: helpers))
    if let last {
      let worked: Double = max(0, activity.processorTime - last.processorTime)
      seconds += activity.isRunnable ? min(worked, now - last.time) : now - last.time
    }
    last = (now, activity.processorTime)
  }
}
