import Helpers
import Model
import Posix
import Web

/// Decodes pictures on its own threads, in the order of a list that the caller keeps replacing.
///
///     let pool = DecodePool(wake: { /* rouse the loop */ })
///     pool.want(whatTheSceneLacks)
///     while let decoded = pool.take() { upload(decoded) }
///
/// Each request gets exactly one result, unless it leaves the list first. None of these calls
/// waits for a picture or a decoder.
package final class DecodePool: Sendable {
  /// Fetches the remote pictures. A feed should be loaded through it too, to share its cache.
  package let downloader: Downloader
  private let remote: RemotePictures
  private let schedule: Monitor<Schedule>
  private let runner: JobRunner
  /// Has a lock of its own, so that it is never called once `shutDown` has returned.
  private let wake: Monitor<(@Sendable () -> Void)?>

  /// `wake` is called from a worker after each result is posted.
  package init(options: DecodeOptions = .init(), wake: @escaping @Sendable () -> Void) {
    downloader = Downloader(options: options.downloads, writesToDisk: options.writesToDisk)
    remote = RemotePictures(downloader: downloader)
    // A remote request holds no worker: it is passed over for as long as this returns nil.
    let locate: Schedule.Locator = remote.locate
    schedule = Monitor(Schedule(options: options, locate: locate))
    remote.whenDownloadFinishes { [weak schedule] in schedule?.change { $0.reconsider() } }
    runner = JobRunner(options: options)
    self.wake = Monitor(wake)
    for lane in Lane.allCases {
      let worker = DecodeWorker(
        lane: lane, schedule: schedule, runner: runner, options: options,
        didPost: { [wake = self.wake] in wake.withLock { $0?() } })
      worker.start()
    }
  }

  deinit { shutDown() }

  /// Starts a helper for the previews and one for the first picture, ahead of any pool.
  package static func warmUp() {
    for step in [0, DecodeWorker.niceness] { HelperSupply.shared.warmUp(nicerBy: step) }
  }

  package var statistics: DecodeStatistics { runner.statistics }

  /// A hint, since the thumbnail may be outdated. It takes one look at the cache's folder.
  package func hasCachedThumbnail(of source: Location) -> Bool {
    source.path.flatMap { runner.cache?.location(for: $0).linkStatus } != nil
  }

  /// Replaces the list. Put the most urgent first, and leave out what has been taken. Favoured
  /// ones have the decoders to themselves, for a moment after the first list with any.
  package func want(_ requests: [DecodeRequest], favouring favoured: Set<DecodeRequest> = []) {
    remote.want(requests)
    schedule.change { $0.want(requests, favouring: favoured, at: Uptime.now) }
  }

  /// While things move, one worker rests, which leaves a core for drawing and for the display server.
  package func setSparesACore(_ spares: Bool) {
    if schedule.withLock({ $0.sparesACore }) != spares {
      schedule.change { $0.sparesACore = spares }
    }
  }

  /// For files that have changed: no result that was begun before now is handed over.
  package func forget(_ sources: Set<Location>) {
    remote.forget(sources)
    schedule.change { $0.forget(sources) }
  }

  /// The oldest result that is waiting.
  package func take() -> Decoded? {
    guard let next = schedule.withLock({ $0.take() })
    else { return nil }
    let movedDownloads: Bool = remote.didTake(next.decoded)
    if next.madeRoom || movedDownloads { schedule.change { $0.reconsider() } }
    return next.decoded
  }

  /// Stops all work. The threads, and the helpers at work for them, end soon after.
  package func shutDown() {
    schedule.change { $0.shutDown() }
    wake.withLock { $0 = nil }
    downloader.shutDown()
  }

}
