import Glibc
import Posix

/// Keeps downloads, on disk where it can and else in memory, and knows which can be trusted.
struct DownloadCache {
  /// Each file in memory holds a descriptor.
  private static let memoryFileLimit: Int = 256
  /// Forgetting what has been checked costs only another question to the server.
  private static let checkedLimit: Int = 200_000

  private var folder: DownloadFolder?
  private let memoryByteLimit: Int
  /// The most recently used is last.
  private var inMemory: [(name: String, file: DownloadedFile, byteCount: Int)] = []
  /// Hashes of the names asked about in this run. Once is enough, so scrolling back is free.
  private var checked: Set<Int> = []
  private var changeableServers: Set<String> = []

  init(options: DownloadOptions, writesToDisk: Bool) {
    folder = options.cacheFolder.map {
      DownloadFolder(folder: $0, byteLimit: options.cacheByteLimit, isWritable: writesToDisk)
    }
    memoryByteLimit = options.memoryByteLimit
  }

  /// The saved copy, however old.
  mutating func file(for resource: Resource) -> DownloadedFile? {
    let name: String = resource.name
    guard let index = inMemory.firstIndex(where: { $0.name == name })
    else { return folder?.file(for: resource) }
    inMemory.append(inMemory.remove(at: index))
    return inMemory.last?.file
  }

  /// The saved copy, if there is no call to ask the server first.
  mutating func trustedFile(for resource: Resource) -> DownloadedFile? {
    guard let file = file(for: resource) else { return nil }
    let isTrusted: Bool =
      resource.isFixed || checked.contains(resource.name.hashValue)
      || (time(nil) < file.record.expiry && !changeableServers.contains(resource.address.server))
    return isTrusted ? file : nil
  }

  /// For a server of folders, where a file may have been replaced whatever its `max-age` was.
  mutating func ignoreLifetimes(at server: String) { changeableServers.insert(server) }

  /// Has the server asked again before the saved copy is next used.
  mutating func distrust(_ address: WebAddress) {
    for resource in [Resource(address: address), Resource(address: address, part: .firstPiece)] {
      checked.remove(resource.name.hashValue)
      if let file = file(for: resource), time(nil) < file.record.expiry {
        _ = renew(resource, expiry: 0, isStored: true)
      }
    }
  }

  mutating func add(
    _ body: MemoryFile, record: DownloadRecord, for resource: Resource, mayStore: Bool
  )
    -> DownloadedFile
  {
    inMemory.removeAll { $0.name == resource.name }
    markChecked(resource)
    if mayStore, let file = folder?.add(body, record: record, for: resource) { return file }
    folder?.remove(resource)
    let file = DownloadedFile(path: body.path, record: record, memory: body)
    inMemory.append((resource.name, file, body.byteCount))
    while inMemory.count > Self.memoryFileLimit
      || inMemory.reduce(0, { $0 + $1.byteCount }) > memoryByteLimit
    {
      inMemory.removeFirst()
    }
    return file
  }

  /// A feed may have passwords in its addresses. It is then saved without them, and without the
  /// validators that would let that copy pass for the real one.
  mutating func addFeed(
    _ body: MemoryFile, record: DownloadRecord, for resource: Resource, mayStore: Bool
  )
    -> DownloadedFile
  {
    let bytes: [UInt8] = body.bytes
    let clean: [UInt8] = BodyKind(head: bytes) == .json ? Logins.removed(from: bytes) : bytes
    guard clean.count < bytes.count else {
      return add(body, record: record, for: resource, mayStore: mayStore)
    }
    if let copy = MemoryFile(), clean.withUnsafeBytes(copy.append) {
      let bare = DownloadRecord(finalAddress: record.finalAddress, expiry: 0)
      _ = add(copy, record: bare, for: resource, mayStore: mayStore)
    }
    return DownloadedFile(path: body.path, record: record, memory: body)
  }

  /// The server says that the saved copy is still right, and for how many seconds it will be.
  mutating func confirm(_ resource: Resource, lifetime: Int) -> DownloadedFile? {
    markChecked(resource)
    return renew(resource, expiry: time(nil) + lifetime, isStored: lifetime > 0)
  }

  /// The saved copy, if it may stand in after this failure.
  mutating func fallback(for resource: Resource, after error: DownloadError) -> DownloadedFile? {
    if !error.allowsSavedCopy {
      inMemory.removeAll { $0.name == resource.name }
      folder?.remove(resource)
    }
    guard let file = file(for: resource) else { return nil }
    markChecked(resource)
    return file.standingIn(after: error)
  }

  private mutating func renew(_ resource: Resource, expiry: Int, isStored: Bool) -> DownloadedFile?
  {
    guard var file = file(for: resource) else { return nil }
    file.record.expiry = expiry
    if file.memory != nil {
      inMemory[inMemory.count - 1].file = file
    } else if isStored {
      folder?.update(file.record, for: resource)
    }
    return file
  }

  private mutating func markChecked(_ resource: Resource) {
    guard !resource.isFixed else { return }
    if checked.count >= Self.checkedLimit { checked.removeAll() }
    checked.insert(resource.name.hashValue)
  }
}
