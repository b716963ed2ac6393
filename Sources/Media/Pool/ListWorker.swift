import Glibc
import Posix

/// Work that blocks. Two equal jobs give the same output.
protocol BackgroundJob: Equatable, Sendable {
  associatedtype Output: Sendable

  func run() -> Output
}

/// Does jobs on a thread of its own, in the order of a list that the caller keeps replacing. The
/// thread starts with the first job.
final class ListWorker<Job: BackgroundJob>: Sendable {
  typealias Result = (job: Job, output: Job.Output)

  private struct State {
    var jobs: [Job] = []
    var running: Job?
    var results: [Result] = []
    var hasThread: Bool = false
    var isShutDown: Bool = false
  }

  /// How far it yields to the thread that draws. On Linux, niceness is per thread.
  private static var niceness: Int32 { 3 }

  private let state: Monitor<State> = Monitor(State())
  private let wake: @Sendable () -> Void

  /// `wake` is called from that thread when there is a result to take.
  init(wake: @escaping @Sendable () -> Void) { self.wake = wake }

  /// Jobs that are under way, or done but not taken, aren't done again.
  func want(_ jobs: [Job]) {
    let needsThread: Bool = state.change { state in
      state.jobs = jobs.filter { job in
        job != state.running && !state.results.contains { $0.job == job }
      }
      return !jobs.isEmpty && !exchange(&state.hasThread, with: true)
    }
    if needsThread, !BackgroundThread.start(run) { state.withLock { $0.hasThread = false } }
  }

  func takeResults() -> [Result] { state.withLock { exchange(&$0.results, with: []) } }

  /// `wake` isn't called once this has returned.
  func shutDown() { state.change { $0.isShutDown = true } }

  @Sendable private func run() {
    nice(Self.niceness)
    while let job = state.wait(for: Self.claim) ?? nil {
      let output: Job.Output = job.run()
      state.withLock {
        $0.running = nil
        $0.results.append((job, output))
        if !$0.isShutDown, $0.results.count == 1 { wake() }
      }
    }
  }

  /// The inner nil ends the thread.
  private static func claim(in state: inout State) -> Job?? {
    if state.isShutDown { return .some(nil) }
    guard !state.jobs.isEmpty else { return nil }
    state.running = state.jobs.removeFirst()
    return state.running
  }
}
