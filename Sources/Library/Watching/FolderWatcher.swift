import CLinux
import Glibc
import Posix

/// Reports the changes to a collection's files, from a thread that sleeps while there are none.
final class FolderWatcher: Sendable {
  /// Longer than a survey of 100,000 files, which the thread may be busy with.
  private static let flushSeconds: Double = 3

  private let cancellation: Cancellation = Cancellation()
  /// Becomes readable to end the thread's sleep.
  private let bell: Int32 = eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK))

  /// How often `flush` has been called, and how many of those calls have been served.
  private let flushes: Monitor<(asked: Int, done: Int)> = Monitor((0, 0))

  /// `ready` is called once: when the watches are set, or at once for a very large collection.
  init(
    _ scan: FileScan, limits: WatchLimits,
    report: @escaping @Sendable (FolderChanges) -> Void, ready: @escaping @Sendable () -> Void
  ) {
    let hasStarted: Bool =
      bell >= 0
      && BackgroundThread.start { [self] in
        let loop = WatchLoop(
          scan, limits: limits, stop: cancellation)
        loop.begin(report: report)
        ready()
        while !cancellation.isCancelled {
          sleep(in: loop)
          let (asked, done) = flushes.withLock { $0 }
          loop.step(isUrgent: asked > done, report: report)
          flushes.change { $0.done = asked }
        }
      }
    if !hasStarted { ready() }
  }

  deinit { if bell >= 0 { close(bell) } }

  /// Blocks until every event so far has been reported, or for `flushSeconds`.
  func flush() {
    let number: Int = flushes.withLock {
      $0.asked += 1
      return $0.asked
    }
    eventfd_write(bell, 1)
    _ = flushes.wait(until: Uptime.now + Self.flushSeconds) { $0.done >= number ? true : nil }
  }

  func stop() {
    cancellation.cancel()
    eventfd_write(bell, 1)
  }

  private func sleep(in loop: WatchLoop) {
    var waits: [pollfd] = [loop.inotify.descriptor, bell].map {
      pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
    }
    waits.append(loop.mounts.wait)
    let milliseconds: Int32 =
      loop.deadline.map { Int32(max(0, ($0 - Uptime.now) * 1000 + 1)) } ?? -1
    poll(&waits, nfds_t(waits.count), milliseconds)
    if waits.last?.revents != 0 { loop.noteMounts() }
    var rings: eventfd_t = 0
    eventfd_read(bell, &rings)
  }
}

struct WatchLimits: Sendable {
  /// The most folders to watch, short of the system's own limit. Beyond either, they are polled.
  var folderCount: Int = .max
  /// The least time between two polls, in seconds.
  var pollSeconds: Double = 3
}
