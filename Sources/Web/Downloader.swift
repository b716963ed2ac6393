import Glibc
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
    /// Addresses whose saved copies may be out of date.
    var doubted: [String] = []
    /// For the pictures that were handed out with a time from their server, in seconds since 1970.
    var expiries: [String: Int] = [:]

    /// Everything wanted, most urgent first. Nil if that hasn't changed.
    mutating func takeNewList() -> [Download]? {
      guard hasNewList else { return nil }
      hasNewList = false
      let all: [Download] = Array(lists.values.joined())
      return all.filter(\.isList) + all.filter { !$0.isList }
    }
  }

  /// Seconds that `shutDown` waits for the thread, which a name look-up can hold for long.
  private static let shutDownSeconds: Double = 0.25

  package let keyring: Keyring = Keyring()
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

  /// Blocks until each has its result, or until `cancellation`.
  package func fetch(_ downloads: [Download], until cancellation: Cancellation = Cancellation())
    -> [Result<DownloadedFile, DownloadError>]
  {
    guard let client = downloads.first.map(ObjectIdentifier.init) else { return [] }
    want(downloads, for: client)
    defer { want([], for: client) }
    return downloads.map {
      $0.wait { !cancellation.isCancelled && !orders.withLock { $0.isShutDown } }
        ?? .failure(.cancelled)
    }
  }

  /// Has the server asked again before these pictures are next handed out, and so for those whose
  /// time has run out, such as by `no-cache`. Returns the addresses of both kinds.
  package func doubt(_ changed: Set<String>) -> Set<String> {
    orders.withLock { orders in
      let now: Int = time(nil)
      let all: Set<String> = changed.union(orders.expiries.filter { $0.value <= now }.keys)
      for address in all { orders.expiries[address] = nil }
      orders.doubted += all
      return all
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
    BackgroundThread.start { [orders, options, keyring, writesToDisk] in
      do {
        var worker = DownloadWorker(
          orders: orders, options: options, keyring: keyring, writesToDisk: writesToDisk)
        worker.run()
      }
      orders.withLock { $0.session = nil }
      orders.change { $0.isRunning = false }
    }
  }
}
