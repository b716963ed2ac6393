import Posix
import Web

/// Decodes pictures on its own threads, in the order of a list that the caller keeps replacing.
///
///     let pool = DecodePool(wake: { /* rouse the loop */ })
///     pool.want(whatTheSceneLacks)
///     while let decoded = pool.take() { upload(decoded) }
///
/// Each request gets exactly one result, unless it leaves the list first. None of these calls
/// waits for a file or a decoder.
package final class DecodePool: Sendable {
  /// Fetches the remote pictures. A feed should be loaded through it too, to share its cache.
  package let downloader: Downloader
  private let remote: RemotePictures
  private let schedule: Monitor<Schedule>
  private let runner: JobRunner
  private let workerCount: Int
  /// Has a lock of its own, so that it is never called once `shutDown` has returned.
  private let wake: Monitor<(@Sendable () -> Void)?>

  /// `wake` is called from a worker after each result is posted.
  package init(options: DecodeOptions = .init(), wake: @escaping @Sendable () -> Void) {
    downloader = Downloader(options: options.downloads, writesToDisk: options.writesToDisk)
    remote = RemotePictures(downloader: downloader)
    // A remote request holds no worker: it is passed over for as long as this returns nil.
    let locate: Schedule.Locator = remote.locate
    schedule = Monitor(Schedule(mailboxByteLimit: options.mailboxByteLimit, locate: locate))
    remote.whenDownloadFinishes { [weak schedule] in schedule?.change { $0.reconsider() } }
    runner = JobRunner(options: options)
    workerCount = options.workerCount
    self.wake = Monitor(wake)
    for lane in Lane.allCases {
      let worker = DecodeWorker(
        lane: lane, schedule: schedule, runner: runner, options: options,
        didPost: { [wake = self.wake] in wake.withLock { $0?() } })
      for _ in 0..<Self.threadCount(for: lane, options: options) {
        BackgroundThread.start { worker.run() }
      }
    }
  }

  deinit { shutDown() }

  package var statistics: DecodeStatistics { runner.statistics }

  /// The process numbers of the helpers that are decoding.
  package var busyHelpers: [Int32] { runner.busyHelpers }

  /// Replaces the list. Put the most urgent first, and leave out what has been taken.
  package func want(_ requests: [DecodeRequest]) {
    remote.want(requests)
    schedule.change { $0.want(requests) }
  }

  /// While things move, one worker rests, which leaves a core for drawing and for the display server.
  package func setSparesACore(_ spares: Bool) {
    let limit: Int = spares ? max(1, workerCount - 1) : .max
    if schedule.withLock({ $0.localLimit }) != limit { schedule.change { $0.localLimit = limit } }
  }

  /// The oldest result that is waiting.
  package func take() -> Decoded? {
    guard let next = schedule.withLock({ $0.take() })
    else { return nil }
    let movedDownloads: Bool = remote.didTake(next.decoded)
    if next.madeRoom || movedDownloads { schedule.change { $0.reconsider() } }
    return next.decoded
  }

  /// Stops all work and kills the helpers. The threads end by themselves soon after.
  package func shutDown() {
    schedule.change { $0.shutDown() }
    wake.withLock { $0 = nil }
    runner.shutDown()
    downloader.shutDown()
  }

  private static func threadCount(for lane: Lane, options: DecodeOptions) -> Int {
    switch lane {
    case .preview, .animation: 1
    case .local: max(1, options.workerCount)
    // Two, so that a hung file stops no other; few, because each may hold a whole picture.
    case .helper: min(max(2, options.workerCount / 2), 4)
    }
  }
}
