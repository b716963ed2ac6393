import CCurl
import Glibc
import Posix

/// The downloader's thread: it keeps the transfers in step with the list of wanted downloads.
struct DownloadWorker {
  /// So many at the head of the list start even when slower ones fill every place.
  private static let urgentCount: Int = 2
  /// How often one download is put off by a server that goes on answering others.
  private static let refusalLimit: Int = 8
  /// Seconds after which a picture that was put off is worth asking for again. One that was itself
  /// refused waits longer, since it may be the cause, and would then hold up the others again.
  private static let putOffSeconds: (unasked: Double, refused: Double) = (30, 120)

  private let orders: Monitor<Downloader.Orders>
  private let options: DownloadOptions
  private let keyring: Keyring
  private var cache: DownloadCache
  private var servers: ServerStates
  private var session: CurlSession?
  private var transfers: [Transfer] = []
  /// Downloads that need the network and wait for a place, most urgent first.
  private var waiting: [Download] = []
  private var list: [Download] = []
  private var refusalCounts: [ObjectIdentifier: Int] = [:]
  /// Of the latest refusal, for those that then aren't asked for at all.
  private var refusalStatus: Int = 503

  init(
    orders: Monitor<Downloader.Orders>, options: DownloadOptions, keyring: Keyring,
    writesToDisk: Bool
  ) {
    (self.orders, self.options, self.keyring) = (orders, options, keyring)
    cache = DownloadCache(options: options, writesToDisk: writesToDisk)
    servers = ServerStates(patience: options.busySeconds)
  }

  /// Returns once the downloader is shut down.
  mutating func run() {
    Self.blockBrokenPipeSignal()
    // libcurl takes international host names to be in the encoding of the thread's locale.
    let locale: locale_t? = newlocale(1 << LC_CTYPE, "C.UTF-8", nil)
    let previousLocale: locale_t? = uselocale(locale)
    while takeOrders() {
      let pauseEnd: Double = startTransfers()
      guard let session, !transfers.isEmpty || !waiting.isEmpty else { continue }
      let ended: [UnsafeMutableRawPointer: CURLcode] = session.advance()
      if ended.isEmpty { session.wait(atMost: pauseEnd - Uptime.now) } else { conclude(ended) }
    }
    transfers = []
    uselocale(previousLocale)
    if let locale { freelocale(locale) }
  }

  /// Takes any new list, and sleeps until there is one if there is nothing else to do.
  private mutating func takeOrders() -> Bool {
    let isIdle: Bool = transfers.isEmpty && waiting.isEmpty
    // A later download may get the identifier of one that is let go.
    if isIdle { (list, refusalCounts) = ([], [:]) }
    _ = orders.wait { !isIdle || $0.hasNewList || $0.isShutDown ? true : nil }
    let (doubted, newList) = orders.withLock { (exchange(&$0.doubted, with: []), $0.takeNewList()) }
    for address in doubted.compactMap({ WebAddress($0) }) { cache.distrust(address) }
    if let newList { adopt(newList) }
    return !orders.withLock { $0.isShutDown }
  }

  /// Cancels what has left the list, and answers from the cache whatever needs no transfer.
  private mutating func adopt(_ newList: [Download]) {
    let known: Set<ObjectIdentifier> = Set(list.map(ObjectIdentifier.init))
    list = newList
    transfers.removeAll { transfer in !newList.contains { $0 === transfer.download } }
    refusalCounts = refusalCounts.filter { id, _ in newList.contains { ObjectIdentifier($0) == id }
    }
    for download in newList
    where !known.contains(ObjectIdentifier(download)) && download.result == nil {
      answerFromCache(download)
    }
    gatherWaiting()
  }

  private mutating func gatherWaiting() {
    waiting = list.filter { download in
      download.result == nil && !transfers.contains { $0.download === download }
    }
  }

  private mutating func answerFromCache(_ download: Download) {
    guard let resource = download.resource else { return }
    if resource.part == .listing { cache.ignoreLifetimes(at: resource.address.server) }
    let isAway: Bool = servers.isAway(resource.address.server, at: Uptime.now)
    let file: DownloadedFile? =
      switch download.purpose {
      case .feed: nil
      case .savedCopy: cache.file(for: resource)
      case .subfolder: isAway ? cache.file(for: resource) : nil
      case .picture:
        download.isRetry
          ? nil : isAway ? cache.file(for: resource) : cache.trustedFile(for: resource)
      }
    if let file {
      finish(download, with: .success(file))
    } else if download.purpose == .savedCopy {
      download.finish(.failure(.notSaved))
    } else if download.purpose == .picture, !download.isRetry, isAway,
      servers.isSilent(resource.address.server)
    {
      download.finish(.failure(putOff(download, after: .timedOut)))
    }
  }

  private func putOff(_ download: Download, after error: DownloadError) -> DownloadError {
    let wasRefused: Bool = refusalCounts[ObjectIdentifier(download)] != nil
    return .putOff(
      reason: error.reason,
      seconds: wasRefused ? Self.putOffSeconds.refused : Self.putOffSeconds.unasked)
  }

  /// Returns the `Uptime` at which the first pause ends that something waits for.
  private mutating func startTransfers() -> Double {
    var pauseEnd: Double = .infinity
    for download in waiting {
      let isUrgent: Bool = list.lazy.filter { $0.result == nil }.prefix(Self.urgentCount)
        .contains { $0 === download }
      guard transfers.count < options.transferCount + (isUrgent ? Self.urgentCount : 0)
      else { break }
      // While it waited, its server may have turned out to be away.
      answerFromCache(download)
      guard download.result == nil, let resource = download.resource else { continue }
      let server: String = resource.address.server
      switch servers.admission(to: server, at: Uptime.now) {
      case .go:
        let mustQueue: Bool =
          servers.isStrained(server) && transfers.contains { $0.resource.address.server == server }
        if !mustQueue { start(download, of: resource) }
      case .wait(let end):
        pauseEnd = min(pauseEnd, end)
        if let saved = cache.file(for: resource) {
          finish(download, with: .success(saved.standingIn(after: .status(refusalStatus))))
        }
      case .refuse:
        let error = DownloadError.status(refusalStatus)
        finish(
          download,
          with: fallback(
            for: resource, after: download.isList ? error : putOff(download, after: error)))
      }
    }
    gatherWaiting()
    return pauseEnd
  }

  private mutating func start(_ download: Download, of resource: Resource) {
    if session == nil {
      session = CurlSession()
      orders.withLock { [session] in $0.session = session }
    }
    do throws(DownloadError) {
      guard let session else { throw .libraryMissing }
      transfers.append(
        try Transfer(
          download, of: resource, saved: cache.file(for: resource)?.record,
          isSilent: servers.isSilent(resource.address.server), keyring: keyring,
          options: options, session: session))
    } catch {
      finish(download, with: fallback(for: resource, after: error))
    }
  }

  private mutating func conclude(_ ended: [UnsafeMutableRawPointer: CURLcode]) {
    for var transfer in exchange(&transfers, with: []) {
      let goesOn: Bool = ended[transfer.request.handle].map { take($0, of: &transfer) } ?? true
      if goesOn { transfers.append(transfer) }
    }
    gatherWaiting()
  }

  /// Returns whether the transfer goes on. A download that is left unfinished waits again.
  private mutating func take(_ code: CURLcode, of transfer: inout Transfer) -> Bool {
    let (download, resource) = (transfer.download, transfer.resource)
    let server: String = resource.address.server
    do throws(DownloadError) {
      let file: DownloadedFile?
      switch try transfer.requestEnded(with: code) {
      case .goesOn: return true
      case .refused(let status, let retryAfter):
        servers.noteRefusal(by: server, retryAfter: retryAfter, at: Uptime.now)
        refusalStatus = status
        refusalCounts[ObjectIdentifier(download), default: 0] += 1
        guard refusalCounts[ObjectIdentifier(download)] == Self.refusalLimit else { return false }
        throw .status(status)
      case .unchanged(let lifetime): file = cache.confirm(resource, lifetime: lifetime)
      case .received(let body, let record, let mayStore):
        file =
          download.isList
          ? cache.addFeed(body, record: record, for: resource, mayStore: mayStore)
          : cache.add(body, record: record, for: resource, mayStore: mayStore)
      }
      servers.noteAnswer(from: server, at: Uptime.now)
      guard let file else { throw .status(304) }
      finish(download, with: .success(file))
    } catch {
      if error.meansServerIsUnreachable {
        servers.noteUnreachable(
          server, isSilent: error == .timedOut && !transfer.hasSavedCopy, at: Uptime.now)
      }
      if error == .changed { cache.distrust(resource.address) }
      finish(download, with: fallback(for: resource, after: error))
    }
    return false
  }

  private func finish(_ download: Download, with result: Result<DownloadedFile, DownloadError>) {
    if case .success(let file) = result, file.record.isPerishable, download.purpose == .picture,
      download.part == .whole, let address = download.address
    {
      orders.withLock { $0.expiries[address.text] = file.record.expiry }
    }
    download.finish(result)
  }

  private mutating func fallback(for resource: Resource, after error: DownloadError)
    -> Result<DownloadedFile, DownloadError>
  {
    cache.fallback(for: resource, after: error).map(Result.success) ?? .failure(error)
  }

  /// TLS libraries write to sockets in a way that would end the program when the server hangs up.
  private static func blockBrokenPipeSignal() {
    var signals = sigset_t()
    sigemptyset(&signals)
    sigaddset(&signals, SIGPIPE)
    pthread_sigmask(SIG_BLOCK, &signals, nil)
  }
}
