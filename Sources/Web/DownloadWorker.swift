import CCurl
import Glibc
import Posix

/// The downloader's thread: it keeps the transfers in step with the list of wanted downloads.
struct DownloadWorker {
  /// So many at the head of the list start even when slower ones fill every place.
  private static let urgentCount: Int = 2

  private let orders: Monitor<Downloader.Orders>
  private let options: DownloadOptions
  private var cache: DownloadCache
  private var session: CurlSession?
  private var transfers: [Transfer] = []
  /// Downloads that need the network and wait for a place, most urgent first.
  private var waiting: [Download] = []
  private var list: [Download] = []

  init(orders: Monitor<Downloader.Orders>, options: DownloadOptions, writesToDisk: Bool) {
    self.orders = orders
    self.options = options
    cache = DownloadCache(options: options, writesToDisk: writesToDisk)
  }

  /// Returns once the downloader is shut down.
  mutating func run() {
    Self.blockBrokenPipeSignal()
    // libcurl takes international host names to be in the encoding of the thread's locale.
    let locale: locale_t? = newlocale(1 << LC_CTYPE, "C.UTF-8", nil)
    let previousLocale: locale_t? = uselocale(locale)
    while takeOrders() {
      startTransfers()
      guard let session, !transfers.isEmpty else { continue }
      let ended: [UnsafeMutableRawPointer: CURLcode] = session.advance()
      if ended.isEmpty { session.wait() } else { conclude(ended) }
    }
    transfers = []
    uselocale(previousLocale)
    if let locale { freelocale(locale) }
  }

  /// Takes any new list, and sleeps until there is one if there is nothing else to do.
  private mutating func takeOrders() -> Bool {
    let isIdle: Bool = transfers.isEmpty && waiting.isEmpty
    if isIdle { list = [] }
    _ = orders.wait { !isIdle || $0.hasNewList || $0.isShutDown ? true : nil }
    if let newList = orders.withLock({ $0.takeNewList() }) { adopt(newList) }
    return !orders.withLock { $0.isShutDown }
  }

  /// Cancels what has left the list, and answers from the cache whatever needs no transfer.
  private mutating func adopt(_ newList: [Download]) {
    let known: Set<ObjectIdentifier> = Set(list.map(ObjectIdentifier.init))
    list = newList
    transfers.removeAll { transfer in !newList.contains { $0 === transfer.download } }
    for download in newList where !known.contains(ObjectIdentifier(download)) {
      guard download.purpose == .picture, !download.isRetry, download.result == nil,
        let address = download.address,
        let file = cache.trustedFile(for: address)
      else { continue }
      download.finish(.success(file))
    }
    waiting = newList.filter { download in
      download.result == nil && !transfers.contains { $0.download === download }
    }
  }

  private mutating func startTransfers() {
    while let download = waiting.first {
      let isUrgent: Bool = list.lazy.filter { $0.result == nil }.prefix(Self.urgentCount)
        .contains { $0 === download }
      guard transfers.count < options.transferCount + (isUrgent ? Self.urgentCount : 0)
      else { return }
      waiting.removeFirst()
      if let address = download.address { start(download, from: address) }
    }
  }

  private mutating func start(_ download: Download, from address: WebAddress) {
    // While it waited, its server may have turned out to be unreachable.
    if download.purpose == .picture, !download.isRetry,
      let file = cache.trustedFile(for: address)
    {
      return download.finish(.success(file))
    }
    if session == nil {
      session = CurlSession()
      orders.withLock { [session] in $0.session = session }
    }
    do throws(DownloadError) {
      guard let session else { throw .libraryMissing }
      let saved: DownloadRecord? = cache.file(for: address)?.record
      transfers.append(
        try Transfer(download, from: address, saved: saved, options: options, session: session))
    } catch {
      download.finish(fallback(for: address, after: error))
    }
  }

  private mutating func conclude(_ ended: [UnsafeMutableRawPointer: CURLcode]) {
    var running: [Transfer] = []
    for var transfer in transfers {
      if let code = ended[transfer.request.handle],
        let result = result(of: &transfer, code: code)
      {
        transfer.download.finish(result)
      } else {
        running.append(transfer)
      }
    }
    transfers = running
  }

  /// Nil when the transfer goes on.
  private mutating func result(of transfer: inout Transfer, code: CURLcode)
    -> Result<DownloadedFile, DownloadError>?
  {
    let address: WebAddress = transfer.address
    do throws(DownloadError) {
      switch try transfer.requestEnded(with: code) {
      case .redirected:
        return nil
      case .unchanged(let lifetime):
        guard let file = cache.confirm(address, lifetime: lifetime) else {
          throw .status(304)
        }
        return .success(file)
      case .received(let body, let record, let mayStore):
        return .success(cache.add(body, record: record, for: address, mayStore: mayStore))
      }
    } catch {
      return fallback(for: address, after: error)
    }
  }

  private mutating func fallback(for address: WebAddress, after error: DownloadError)
    -> Result<DownloadedFile, DownloadError>
  {
    cache.fallback(for: address, after: error).map(Result.success) ?? .failure(error)
  }

  /// TLS libraries write to sockets in a way that would end the program when the server hangs up.
  private static func blockBrokenPipeSignal() {
    var signals = sigset_t()
    sigemptyset(&signals)
    sigaddset(&signals, SIGPIPE)
    pthread_sigmask(SIG_BLOCK, &signals, nil)
  }
}
