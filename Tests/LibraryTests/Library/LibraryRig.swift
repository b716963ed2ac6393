import Foundation
import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

/// A library on a scratch folder, followed the way the interface follows it.
final class LibraryRig {
  /// Only so that a fault fails the test instead of hanging it. Indexing has the least priority, so
  /// on a busy machine it takes minutes.
  private static let hangSeconds = 600.0

  let library: Library
  private(set) var snapshot: Snapshot
  private(set) var snapshots: [Snapshot]
  private(set) var notices: [Notice] = []
  private(set) var details: [PictureDetails] = []
  private(set) var dates: [AssetID: LocalTime?] = [:]
  private(set) var canUndo = false
  private(set) var chips: [Chip] = []
  private(set) var listing: Listing?
  /// The names of the shown assets that were to be loaded again.
  private(set) var reloaded: [String] = []
  private(set) var miniatures: [AssetID] = []
  private var firstName: [AssetID: String] = [:]
  private let wakes: Monitor<Int>

  init(_ source: any Source, options: LibraryOptions) throws {
    let wakes = Monitor(0)
    library = try Library(source, options: options) { wakes.change { $0 += 1 } }
    self.wakes = wakes
    (snapshot, snapshots) = (library.first, [])
    follow(.snapshot(library.first))
    try settle()
  }

  /// Opens paths within the folder.
  convenience init(
    _ folder: ScratchFolder, _ paths: [String] = ["trip"], recursive: Bool = false,
    order: Query.Order? = nil, adjust: (inout LibraryOptions) -> Void = { _ in }
  ) throws {
    var options = LibraryOptions(in: folder)
    options.query.order = order
    adjust(&options)
    try self.init(
      PathArguments(arguments: paths.map { folder[$0].bytes }, recursive: recursive).source(),
      options: options)
  }

  convenience init(_ folder: ScratchFolder, assets: [Asset]) throws {
    try self.init(ListedSource(assets), options: LibraryOptions(in: folder))
  }

  var names: [String] { snapshot.indices.map { snapshot[$0].name } }
  /// For each index, the name under which the asset first appeared.
  var firstNames: [String] { snapshot.ids.compactMap { firstName[$0] } }
  var markedNames: [String] { snapshot.indices.filter(snapshot.isMarked).map { names[$0] } }
  /// What `--output` would print.
  var output: [String] {
    library.markedFiles(stallSeconds: Self.hangSeconds)?.map(\.name) ?? ["stalled"]
  }

  func pick(_ wanted: String...) -> [AssetID] {
    wanted.compactMap(names.firstIndex).map { snapshot.ids[$0] }
  }
  func companions(of name: String) -> [String]? {
    names.firstIndex(of: name).map { snapshot[$0].companions.map(\.location.name) }
  }

  func send(_ requests: Request...) throws {
    requests.forEach(library.send)
    try settle()
  }

  func query(_ change: (inout Query) -> Void) throws {
    var query = snapshot.query
    change(&query)
    try send(.query(query))
  }

  /// As shift+x asks it, of whatever this rig has been told is unmarked.
  var trashUnmarked: Request { .trash(snapshot.pictureIDs(marked: false), sparing: .all) }

  func settle() throws { try wait { true } }

  /// Until the library is idle with the condition true.
  func wait(sourceLocation: SourceLocation = #_sourceLocation, until condition: () -> Bool) throws {
    let deadline = Uptime.now + Self.hangSeconds
    while true {
      let seen = wakes.withLock { $0 }
      let isBusy = library.isBusy(orFetching: true)
      while let update = library.take() { follow(update) }
      if !isBusy, condition() { return }
      let woke = wakes.wait(until: deadline) { $0 > seen ? true : nil }
      try #require(woke == true, "stuck at \(names.prefix(20))", sourceLocation: sourceLocation)
    }
  }

  private func follow(_ update: Update) {
    switch update {
    case .snapshot(let next):
      #expect(Set(next.ids).count == next.count)
      if case .rearranged(let ids) = next.change {
        reloaded += ids.filter { snapshot.index(of: $0) != nil }.compactMap { next.asset($0)?.name }
      }
      snapshot = next
      snapshots.append(next)
      for id in next.ids where firstName[id] == nil { firstName[id] = next.asset(id)?.name }
    case .miniatures(let ids): miniatures += ids
    case .attributes(let same):
      #expect(same.ids == snapshot.ids)
      snapshot = same
    case .notice(let notice): notices.append(notice)
    case .indexing(let progress): #expect((0..<1).contains(progress ?? 0))
    case .details(let found, _): details.append(found)
    case .date(let date, let id): dates[id] = .some(date)
    case .canUndo(let isPossible): canUndo = isPossible
    case .chips(let new): chips = new
    case .listing(let new): listing = new
    }
  }
}

/// Stands for a feed. What it lists can be changed.
struct ListedSource: Source {
  let answer: Monitor<Result<[Asset], SourceError>>
  let name = "Feed"
  var capabilities: Capabilities = [.ownOrder, .refresh]

  init(_ assets: [Asset]) { answer = Monitor(.success(assets)) }

  func list(until cancellation: Cancellation) throws(SourceError) -> Contents {
    let assets = try answer.withLock { $0 }.get()
    return Contents(title: "\(assets.count) listed", assets: assets)
  }
}

extension Request {
  static func mark(_ ids: [AssetID], _ isMarked: Bool) -> Request { .edit(ids, .mark(isMarked)) }
  static func trash(_ ids: [AssetID]) -> Request { .trash(ids, sparing: .none) }
}

extension LibraryOptions {
  /// Keeps the marks, trash and cache inside the folder.
  init(in folder: ScratchFolder) {
    self.init()
    dataFolder = folder["data"]
    cacheFolder = folder["cache"]
  }
}

extension ScratchFolder {
  /// Makes files in `trip`, each holding its own name, and dated before any scan that follows.
  convenience init(trip names: String...) throws {
    try self.init()
    path.appending("trip").makeFolder()
    for name in names { try write(Array(name.utf8), to: "trip/\(name)") }
    let made = FileScan(tops: []).time
    while FileScan(tops: []).time < made + 0.02 { usleep(2000) }
  }

  /// The names in `trip`, on one line.
  func tripListing() throws -> String { try run("cd trip; LC_ALL=C ls | xargs") }

  /// Every path, with its size and times, to show that nothing was written.
  func inventory() throws -> String { try run("find . -printf '%p %s %T@ %C@\\n' | sort") }
}
