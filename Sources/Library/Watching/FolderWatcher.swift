import CLinux
import Glibc
import Posix

/// Reports the changes to a collection's files, from a thread that sleeps while there are none.
final class FolderWatcher: Sendable {
  private let cancellation: Cancellation = Cancellation()
  /// Becomes readable to end the thread's sleep.
  private let bell: Int32 = eventfd(0, Int32(EFD_CLOEXEC))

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
          sleep(on: loop.inotify.descriptor, until: loop.deadline)
          loop.step(report: report)
        }
      }
    if !hasStarted { ready() }
  }

  deinit { if bell >= 0 { close(bell) } }

  func stop() {
    cancellation.cancel()
    eventfd_write(bell, 1)
  }

  private func sleep(on descriptor: Int32, until deadline: Double?) {
    var waits: [pollfd] = [descriptor, bell].map {
      pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
    }
    let milliseconds: Int32 = deadline.map { Int32(max(0, ($0 - Uptime.now) * 1000 + 1)) } ?? -1
    poll(&waits, nfds_t(waits.count), milliseconds)
  }
}

struct WatchLimits: Sendable {
  /// The most folders to watch, short of the system's own limit. Beyond either, they are polled.
  var folderCount: Int = .max
  /// The least time between two polls, in seconds.
  var pollSeconds: Double = 3
}
