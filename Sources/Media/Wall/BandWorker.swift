import Glibc
import Model
import Posix

/// Draws bands on a thread of its own, in the order of a list that the caller keeps replacing.
final class BandWorker: Sendable {
  struct Job: Sendable {
    let composer: BandComposer
    /// Which state of the collection it is drawn from.
    let revision: Int

    func isSame(as other: Job?) -> Bool {
      composer.band == other?.composer.band && composer.isSharp == other?.composer.isSharp
        && revision == other?.revision
    }
  }

  typealias Result = (job: Job, picture: BandPicture?)

  private struct State {
    var jobs: [Job] = []
    var running: Job?
    var results: [Result] = []
    var hasThread: Bool = false
    var isShutDown: Bool = false
  }

  /// How far it yields to the thread that draws. On Linux, niceness is per thread.
  private static let niceness: Int32 = 3

  private let state: Monitor<State> = Monitor(State())
  private let wake: @Sendable () -> Void

  init(wake: @escaping @Sendable () -> Void) { self.wake = wake }

  func want(_ jobs: [Job]) {
    let needsThread: Bool = state.change { state in
      state.jobs = jobs.filter { job in
        !job.isSame(as: state.running) && !state.results.contains { job.isSame(as: $0.job) }
      }
      return !jobs.isEmpty && !exchange(&state.hasThread, with: true)
    }
    if needsThread, !BackgroundThread.start(run) { state.withLock { $0.hasThread = false } }
  }

  func take() -> Result? { state.withLock { $0.results.isEmpty ? nil : $0.results.removeFirst() } }

  /// `wake` isn't called once this has returned.
  func shutDown() { state.change { $0.isShutDown = true } }

  @Sendable private func run() {
    nice(Self.niceness)
    while let job = state.wait(for: Self.claim) ?? nil {
      let picture: BandPicture? = job.composer.compose()
      state.withLock {
        $0.running = nil
        $0.results.append((job, picture))
        if !$0.isShutDown { wake() }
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
