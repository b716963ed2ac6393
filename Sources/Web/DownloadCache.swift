import Glibc
import Posix

/// Keeps downloads, on disk where it can and else in memory, and knows which can be trusted.
struct DownloadCache {
  /// Each file in memory holds a descriptor.
  private static let memoryFileLimit: Int = 256
  /// Forgetting what has been checked costs only another question to the server.
  private static let checkedLimit: Int = 200_000
  /// Seconds for which saved copies are used at once, after their server couldn't be reached.
  private static let outageSeconds: Double = 30

  private var folder: DownloadFolder?
  private let memoryByteLimit: Int
  /// The most recently used is last.
  private var inMemory: [(address: WebAddress, file: DownloadedFile, byteCount: Int)] = []
  /// Hashes of the addresses asked about in this run. Once is enough, so scrolling back is free.
  private var checked: Set<Int> = []
  /// For each server that couldn't be reached, the `Uptime` at which to try it again.
  private var outageEnds: [String: Double] = [:]

  init(options: DownloadOptions, writesToDisk: Bool) {
    folder = options.cacheFolder.map {
      DownloadFolder(folder: $0, byteLimit: options.cacheByteLimit, isWritable: writesToDisk)
    }
    memoryByteLimit = options.memoryByteLimit
  }

  /// The saved copy, however old.
  mutating func file(for address: WebAddress) -> DownloadedFile? {
    guard let index = inMemory.firstIndex(where: { $0.address == address })
    else { return folder?.file(for: address) }
    inMemory.append(inMemory.remove(at: index))
    return inMemory.last?.file
  }

  /// The saved copy, if there is no call to ask the server first.
  mutating func trustedFile(for address: WebAddress) -> DownloadedFile? {
    guard let file = file(for: address) else { return nil }
    let isTrusted: Bool =
      checked.contains(address.hashValue) || time(nil) < file.record.expiry
      || Uptime.now < outageEnds[address.server] ?? 0
    return isTrusted ? file : nil
  }

  mutating func add(
    _ body: MemoryFile, record: DownloadRecord, for address: WebAddress, mayStore: Bool
  )
    -> DownloadedFile
  {
    remove(address)
    didReach(address)
    if mayStore, let file = folder?.add(body, record: record, for: address) {
      return file
    }
    let file = DownloadedFile(path: body.path, record: record, memory: body)
    inMemory.append((address, file, body.byteCount))
    while inMemory.count > Self.memoryFileLimit
      || inMemory.reduce(0, { $0 + $1.byteCount }) > memoryByteLimit
    {
      inMemory.removeFirst()
    }
    return file
  }

  /// The server says that the saved copy is still right, and for how many seconds it will be.
  mutating func confirm(_ address: WebAddress, lifetime: Int) -> DownloadedFile? {
    guard var file = file(for: address) else { return nil }
    didReach(address)
    file.record.expiry = time(nil) + lifetime
    if file.memory == nil, lifetime > 0 { folder?.update(file.record, for: address) }
    return file
  }

  /// The saved copy, if it may stand in after this failure.
  mutating func fallback(for address: WebAddress, after error: DownloadError) -> DownloadedFile? {
    if !error.allowsSavedCopy { remove(address) }
    guard let file = file(for: address) else { return nil }
    if error.meansServerIsUnreachable {
      outageEnds[address.server] = Uptime.now + Self.outageSeconds
    }
    markChecked(address)
    return file
  }

  private mutating func remove(_ address: WebAddress) {
    inMemory.removeAll { $0.address == address }
    folder?.remove(address)
  }

  private mutating func didReach(_ address: WebAddress) {
    outageEnds[address.server] = nil
    markChecked(address)
  }

  private mutating func markChecked(_ address: WebAddress) {
    if checked.count >= Self.checkedLimit { checked.removeAll() }
    checked.insert(address.hashValue)
  }
}
