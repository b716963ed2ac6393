import Imaging
import Posix

/// Starts helpers when they are needed, reuses them, and replaces those that crash or hang.
final class HelperSupply: Sendable {
  private struct State {
    /// The last one was used most recently, and may still have the same picture open.
    var idle: [HelperProcess] = []
    var busy: [HelperProcess] = []
    var startCount: Int = 0
    var isShutDown: Bool = false
  }

  private let program: FilePath?
  private let state: Monitor<State> = Monitor(State())

  /// With no program, it is looked for beside this one.
  init(program: FilePath?) { self.program = program }

  var busyProcesses: [Int32] { state.withLock { $0.busy }.compactMap(\.processID) }
  var startCount: Int { state.withLock { $0.startCount } }

  func render(_ request: HelperRequest, limit: TimeLimit) throws(PictureError) -> Rendering {
    let helper: HelperProcess = try borrow()
    var isReusable = false
    defer {
      state.withLock {
        $0.busy.removeAll { $0 === helper }
        if isReusable, !$0.isShutDown { $0.idle.append(helper) }
      }
    }
    let answer: Result<Rendering, PictureError> = try helper.channel.exchange(
      request, limit: limit)
    isReusable = true
    return try answer.get()
  }

  /// Gives the idle helpers' memory back to the system.
  func stopIdleHelpers() {
    var stopped: [HelperProcess] = []  // They end as this goes out of scope, outside the lock.
    state.withLock { swap(&stopped, &$0.idle) }
  }

  func shutDown() {
    let helpers: [HelperProcess] = state.withLock {
      $0.isShutDown = true
      return $0.idle + $0.busy
    }
    for helper in helpers { helper.kill() }
    stopIdleHelpers()
  }

  private func borrow() throws(PictureError) -> HelperProcess {
    var reused: HelperProcess?
    // One that died while idle is no fault of the next picture.
    repeat { reused = state.withLock { $0.idle.popLast() } } while reused?.isRunning == false
    let helper: HelperProcess
    if let reused {
      helper = reused
    } else {
      guard let path = program ?? HelperProcess.locate() else { throw .helperMissing }
      helper = try HelperProcess(program: path)
    }
    let isAccepted: Bool = state.withLock {
      if reused == nil { $0.startCount += 1 }
      if !$0.isShutDown { $0.busy.append(helper) }
      return !$0.isShutDown
    }
    guard isAccepted else { throw .abandoned }
    return helper
  }
}
