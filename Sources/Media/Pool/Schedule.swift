import Imaging
import Model
import Posix

/// Decides what runs next, from the latest list of wanted pictures. It does no work itself.
struct Schedule {
  /// Says where an address was downloaded to, or why it wasn't; nil while it is on its way.
  typealias Locator = @Sendable (String) -> Result<FilePath, PictureError>?

  /// Forgetting which requests need the helper costs only another look at their files.
  private static let reroutedLimit: Int = 4096

  private let mailboxByteLimit: Int
  private let locate: Locator
  private var wanted: [DecodeRequest] = []
  private var running: Set<DecodeRequest> = []
  private var posted: Set<DecodeRequest> = []
  /// Results handed over since the list arrived, which it therefore still names.
  private var taken: Set<DecodeRequest> = []
  private var rerouted: Set<DecodeRequest> = []
  /// Lanes that found nothing to do, and needn't search again until something changes.
  private var exhausted: Set<Lane> = []
  private var mailbox: [Decoded] = []
  private var mailboxByteCount: Int = 0
  /// When the last job ended, in `Uptime` seconds; nil once the memory it used has been freed.
  /// The most jobs that the local lane may run at once.
  var localLimit: Int = .max
  private var localCount: Int = 0
  var lastActivity: Double?
  private(set) var isShutDown: Bool = false

  init(mailboxByteLimit: Int, locate: @escaping Locator) {
    self.mailboxByteLimit = mailboxByteLimit
    self.locate = locate
  }

  var isIdle: Bool { running.isEmpty }

  mutating func want(_ requests: [DecodeRequest]) {
    guard !isShutDown else { return }
    wanted = requests
    taken.removeAll(keepingCapacity: true)
    reconsider()
  }

  /// Makes every lane search the list again.
  mutating func reconsider() { exhausted.removeAll(keepingCapacity: true) }

  mutating func shutDown() {
    want([])
    isShutDown = true
    mailbox = []
  }

  /// The most urgent request that the lane can start now.
  mutating func claim(for lane: Lane) -> Job? {
    guard mailboxByteCount < mailboxByteLimit || mailbox.isEmpty, !exhausted.contains(lane),
      lane != .helper || !rerouted.isEmpty, lane != .local || localCount < localLimit
    else { return nil }
    for request in wanted where belongs(request, to: lane) && canStart(request) {
      guard let location = location(of: request.source)
      else { continue }
      running.insert(request)
      if lane == .local { localCount += 1 }
      var job = Job(request: request, lane: lane, location: location)
      switch request.rendition {
      case .preview, .tile:
        job.otherRenditions = wanted.filter { $0.source == request.source && $0 != request }
          .map(\.rendition)
      default: break
      }
      return job
    }
    exhausted.insert(lane)
    return nil
  }

  /// A sheet of tiles, or a place in an animation, is of use to the request's neighbours too.
  func isWanted(_ request: DecodeRequest) -> Bool {
    wanted.contains { $0.sharesWork(with: request) }
  }

  /// True when a result was posted.
  mutating func finish(_ job: Job, with outcome: Job.Outcome) -> Bool {
    running.remove(job.request)
    if job.lane == .local { localCount -= 1 }
    reconsider()
    switch outcome {
    case .finished(let result) where !isShutDown:
      let decoded = Decoded(request: job.request, result: result)
      rerouted.remove(job.request)
      posted.insert(job.request)
      mailbox.append(decoded)
      mailboxByteCount += decoded.byteCount
      return true
    case .needsHelper:
      if rerouted.count >= max(Self.reroutedLimit, 2 * wanted.count) { rerouted.removeAll() }
      rerouted.insert(job.request)
      return false
    case .finished, .abandoned:
      return false
    }
  }

  /// The oldest result, and whether taking it made room for work that was held back.
  mutating func take() -> (decoded: Decoded, madeRoom: Bool)? {
    guard !mailbox.isEmpty else { return nil }
    let wasFull: Bool = mailboxByteCount >= mailboxByteLimit
    let decoded: Decoded = mailbox.removeFirst()
    mailboxByteCount -= decoded.byteCount
    posted.remove(decoded.request)
    taken.insert(decoded.request)
    return (decoded, wasFull)
  }

  private func belongs(_ request: DecodeRequest, to lane: Lane) -> Bool {
    let home: Lane =
      switch request.rendition {
      case .preview: .preview
      case .frame: .animation
      case .thumbnail, .fitted, .tile: .local
      }
    return lane == .helper
      ? rerouted.contains(request) : lane == home && !rerouted.contains(request)
  }

  private func canStart(_ request: DecodeRequest) -> Bool {
    !posted.contains(request) && !taken.contains(request)
      && !running.contains { $0.sharesWork(with: request) }
  }

  private func location(of source: Location) -> Result<Location, PictureError>? {
    guard case .remote(let address) = source else { return .success(source) }
    return locate(address)?.map(Location.file)
  }
}

extension DecodeRequest {
  fileprivate func sharesWork(with other: DecodeRequest) -> Bool {
    switch (rendition, other.rendition) {
    case (.tile(let level, _, _), .tile(let otherLevel, _, _)):
      level == otherLevel && source == other.source
    case (.frame, .frame): source == other.source
    default: rendition == other.rendition && source == other.source
    }
  }
}
