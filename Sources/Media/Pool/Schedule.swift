import Imaging
import Model
import Posix

/// Decides what runs next, from the latest list of wanted pictures. It does no work itself.
struct Schedule {
  /// Says where an address was downloaded to, or why it wasn't; nil while it is on its way.
  typealias Locator = @Sendable (String) -> Result<MediaFile, PictureError>?

  /// Forgetting which requests need the general helper costs only another look at their files.
  private static let reroutedLimit: Int = 4096

  /// Seconds past the time limit after which a job must be stuck in the kernel, as on a dead mount.
  private static let stuckSeconds: Double = 1

  /// Seconds for which favoured requests may keep the others waiting: a grid's, and an open picture.
  private static let headStartSeconds: (grid: Double, open: Double) = (0.15, 0.5)

  private let options: DecodeOptions
  private let locate: Locator
  private var wanted: [DecodeRequest] = []
  /// While any of these is unfinished, no other request starts.
  private var favoured: Set<DecodeRequest> = []
  private var headStartEnd: Double?
  private var roster: Roster
  private var posted: Set<DecodeRequest> = []
  /// Results handed over since the list arrived, which it therefore still names.
  private var taken: Set<DecodeRequest> = []
  /// Those for the general lane, and whether each one's decoder uses all the cores.
  private var rerouted: [DecodeRequest: Bool] = [:]
  /// Lanes that found nothing to do, and needn't search again until something changes.
  private var exhausted: Set<Lane> = []
  private var mailbox: [Decoded] = []
  private var mailboxByteCount: Int = 0
  /// While it is set, the quick lane runs one job fewer.
  var sparesACore: Bool = false
  /// How many of each lane's threads are waiting for a job.
  var idleThreads: [Lane: Int] = [:]
  /// When the last job ended, in `Uptime` seconds; nil once the memory it used has been freed.
  var lastActivity: Double?
  private(set) var isShutDown: Bool = false

  init(options: DecodeOptions, locate: @escaping Locator) {
    self.options = options
    self.locate = locate
    roster = Roster(leastPatience: options.patience)
  }

  var isIdle: Bool { roster.requests.isEmpty }

  /// How many jobs the lane runs at once, besides slow ones.
  func width(of lane: Lane) -> Int {
    switch lane {
    case .preview, .animation: 1
    case .quick: max(1, options.workerCount - (sparesACore ? 1 : 0))
    // Few, because each may hold a whole picture.
    case .general: min(max(2, options.workerCount / 2), 4)
    }
  }

  mutating func want(
    _ requests: [DecodeRequest], favouring favoured: Set<DecodeRequest> = [], at now: Double = 0
  ) {
    guard !isShutDown else { return }
    (wanted, self.favoured) = (requests, favoured.subtracting(posted))
    if !favoured.isEmpty, headStartEnd == nil {
      let isOpen: Bool = favoured.contains {
        if case .fitted = $0.rendition { true } else { false }
      }
      headStartEnd = now + (isOpen ? Self.headStartSeconds.open : Self.headStartSeconds.grid)
    }
    taken.removeAll(keepingCapacity: true)
    roster.forgetStopped(notIn: requests)
    reconsider()
  }

  /// Makes every lane search the list again.
  mutating func reconsider() { exhausted.removeAll(keepingCapacity: true) }

  mutating func shutDown() {
    want([])
    isShutDown = true
    mailbox = []
  }

  /// Drops what has been, or is being, made from files that have since changed.
  mutating func forget(_ sources: Set<Location>) {
    for request in roster.requests.filter({ sources.contains($0.source) }) {
      roster.writeOff(request)
    }
    mailbox.removeAll { sources.contains($0.request.source) }
    posted = Set(mailbox.map(\.request))
    mailboxByteCount = mailbox.reduce(0) { $0 + $1.byteCount }
    reconsider()
  }

  /// The most urgent request that the lane can start now.
  mutating func claim(for lane: Lane, at now: Double) -> Job? {
    if !favoured.isEmpty, now >= headStartEnd ?? now {
      favoured = []
      reconsider()
    }
    guard mailboxByteCount < options.mailboxByteLimit || mailbox.isEmpty,
      lane != .general || !rerouted.isEmpty
    else { return nil }
    let slow: [DecodeRequest] = roster.slowRequests(in: lane, at: now)
    let soloist: DecodeRequest? = lane == .quick || lane == .general ? soloist(at: now) : nil
    // Two at once would each take twice as long, and a held key would pile up more.
    let hasRoom: Bool =
      soloist.map { $0.rendition == .preview || !roster.requests.contains { rerouted[$0] == true } }
      ?? (roster.quickCount(in: lane, at: now) < width(of: lane))
    guard !slow.isEmpty || hasRoom && !exhausted.contains(lane) else { return nil }
    for request in soloist.map({ [$0] })
      ?? (slow.isEmpty ? wanted : wanted(puttingOffNeighboursOf: slow))
    where belongs(request, to: lane) && canStart(request) {
      guard slow.contains(request) ? roster.hasSlowPlace(request, in: lane, at: now) : hasRoom,
        let location = location(of: request.source)
      else { continue }
      var job = Job(
        request: request, lane: lane, serial: roster.begin(request, in: lane, at: now),
        location: location)
      job.isFavoured = favoured.contains(request)
      switch request.rendition {
      case .preview, .tile:
        job.otherRenditions = wanted.filter { $0.source == request.source && $0 != request }
          .map(\.rendition)
      default: break
      }
      return job
    }
    if slow.isEmpty, soloist == nil { exhausted.insert(lane) }
    return nil
  }

  func nextChange(in lane: Lane, at now: Double) -> Double? {
    let soloEnd: Double? =
      lane == .quick && soloist(at: now) != nil ? roster.nextChange(in: .general, at: now) : nil
    return [roster.nextChange(in: lane, at: now), favoured.isEmpty ? nil : headStartEnd, soloEnd]
      .compactMap { $0 }.min()
  }

  /// A sheet of tiles, or a place in an animation, is of use to the request's neighbours too.
  func mayGoOn(_ job: Job, at now: Double) -> Bool {
    wanted.contains { $0.sharesWork(with: job.request) } && roster.mayGoOn(job, at: now)
  }

  /// True when a result was posted.
  mutating func finish(_ job: Job, with outcome: Job.Outcome, at now: Double) -> Bool {
    guard roster.end(job, with: outcome, at: now) else { return false }
    roster.forgetStopped(notIn: wanted)
    reconsider()
    switch outcome {
    case .finished(let result) where !isShutDown:
      post(Decoded(request: job.request, result: result))
      return true
    case .needsGeneralLane(let usesAllCores):
      if rerouted.count >= max(Self.reroutedLimit, 2 * wanted.count) { rerouted.removeAll() }
      rerouted[job.request] = usesAllCores
      return false
    case .finished, .abandoned:
      return false
    }
  }

  /// Fails the jobs that can't even notice their time limit. True when there were any.
  mutating func failStuckJobs(at now: Double) -> Bool {
    let stuck: [DecodeRequest] = roster.started(before: now - options.timeLimit - Self.stuckSeconds)
    for request in stuck {
      roster.writeOff(request)
      post(Decoded(request: request, result: .failure(.timedOut)))
      reconsider()
    }
    return !stuck.isEmpty
  }

  /// The oldest result, and whether taking it made room for work that was held back.
  mutating func take() -> (decoded: Decoded, madeRoom: Bool)? {
    guard !mailbox.isEmpty else { return nil }
    let wasFull: Bool = mailboxByteCount >= options.mailboxByteLimit
    let decoded: Decoded = mailbox.removeFirst()
    mailboxByteCount -= decoded.byteCount
    posted.remove(decoded.request)
    taken.insert(decoded.request)
    return (decoded, wasFull)
  }

  private mutating func post(_ decoded: Decoded) {
    rerouted[decoded.request] = nil
    favoured.remove(decoded.request)
    posted.insert(decoded.request)
    mailbox.append(decoded)
    mailboxByteCount += decoded.byteCount
  }

  /// The most urgent picture, if its decoder uses all the cores. Nothing else starts until it is
  /// done or slow. Its preview goes before it, so that one helper is loaded and not two.
  private func soloist(at now: Double) -> DecodeRequest? {
    guard !rerouted.isEmpty else { return nil }
    func isOwed(_ request: DecodeRequest) -> Bool {
      !posted.contains(request) && !taken.contains(request)
    }
    guard let first = wanted.first(where: { $0.rendition != .preview && isOwed($0) }),
      rerouted[first] == true, location(of: first.source) != nil,
      roster.slowRequests(in: .general, at: now).isEmpty
    else { return nil }
    let preview = DecodeRequest(source: first.source, rendition: .preview)
    return isOwed(preview) && rerouted[preview] != nil && wanted.contains(preview) ? preview : first
  }

  /// A slow file's folder may be on a dead mount, so cells from other folders go first.
  private func wanted(puttingOffNeighboursOf slow: [DecodeRequest]) -> [DecodeRequest] {
    let folders = Set(slow.compactMap { $0.source.path?.parent })
    func isPutOff(_ request: DecodeRequest) -> Bool {
      switch request.rendition {
      case .preview, .thumbnail: request.source.path.map { folders.contains($0.parent) } ?? false
      case .fitted, .tile, .frame: false
      }
    }
    return wanted.filter { !isPutOff($0) } + wanted.filter(isPutOff)
  }

  private func belongs(_ request: DecodeRequest, to lane: Lane) -> Bool {
    let home: Lane =
      switch request.rendition {
      case .preview: .preview
      case .frame: .animation
      case .thumbnail, .fitted, .tile: .quick
      }
    return lane == .general
      ? rerouted[request] != nil : lane == home && rerouted[request] == nil
  }

  private func canStart(_ request: DecodeRequest) -> Bool {
    (favoured.isEmpty || favoured.contains(request))
      && !posted.contains(request) && !taken.contains(request)
      && !roster.requests.contains { $0.sharesWork(with: request) }
  }

  private func location(of source: Location) -> Result<Job.Place, PictureError>? {
    switch source {
    case .builtIn(let name): .success(.builtIn(name))
    case .file(let path): .success(.file(MediaFile(path)))
    case .remote(let address): locate(address)?.map(Job.Place.file)
    }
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
