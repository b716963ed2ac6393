import Posix

/// Fetches files over http and https into a cache, in the order of lists that its clients keep
/// replacing. What leaves every list is cancelled.
///
/// Making one costs nothing: its thread starts with the first download, and libcurl is loaded
/// only when the cache can't answer.
package final class Downloader: Sendable {
  /// What the clients and the thread share.
  struct Orders {
    fileprivate var lists: [ObjectIdentifier: [Download]] = [:]
    fileprivate var isRunning: Bool = false
    fileprivate(set) var hasNewList: Bool = false
    fileprivate(set) var isShutDown: Bool = false
    /// Where the thread sleeps while transfers run.
    var session: CurlSession?

    /// Everything wanted, most urgent first. Nil if that hasn't changed.
    mutating func takeNewList() -> [Download]? {
      guard hasNewList else { return nil }
      hasNewList = false
      let all: [Download] = Array(lists.values.joined())
      return all.filter { $0.purpose == .feed } + all.filter { $0.purpose != .feed }
    }
  }

  /// Seconds that `shutDown` waits for the thread, which a name look-up can hold for long.
  private static let shutDownSeconds: Double = 0.25

  private let options: DownloadOptions
  private let writesToDisk: Bool
  private let orders: Monitor<Orders> = Monitor(Orders())

  /// Without `writesToDisk` the cache folder is only read, and downloads stay in memory.
  package init(options: DownloadOptions = DownloadOptions(), writesToDisk: Bool = true) {
    self.options = options
    self.writesToDisk = writesToDisk
  }

  deinit { shutDown() }

  /// Replaces a client's list. Never waits, and never calls back on the caller's thread.
  package func want(_ downloads: [Download], for client: ObjectIdentifier) {
    orders.change { orders in
      guard !orders.isShutDown, !downloads.elementsEqual(orders.lists[client] ?? [], by: ===)
      else { return }
      orders.lists[client] = downloads.isEmpty ? nil : downloads
      orders.hasNewList = true
      orders.session?.interrupt()
      if !orders.isRunning { orders.isRunning = startThread() }
    }
  }

  /// Cancels everything, and lets the thread leave the TLS library before the program exits.
  package func shutDown() {
    let abandoned: [Download] = orders.change { orders in
      defer { orders.lists = [:] }
      orders.isShutDown = true
      orders.session?.interrupt()
      return Array(orders.lists.values.joined())
    }
    for download in abandoned { download.finish(.failure(.cancelled)) }
    _ = orders.wait(until: Uptime.now + Self.shutDownSeconds) { $0.isRunning ? nil : true }
  }

  private func startThread() -> Bool {
    BackgroundThread.start { [orders, options, writesToDisk] in
      do {
        var worker = DownloadWorker(
          orders: orders, options: options, writesToDisk: writesToDisk)
        worker.run()
      }
      orders.withLock { $0.session = nil }
      orders.change { $0.isRunning = false }
    }
  }
}
