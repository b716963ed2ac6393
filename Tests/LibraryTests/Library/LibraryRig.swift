import Foundation
import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

/// A library on a scratch folder, followed the way the interface follows it.
final class LibraryRig {
  /// Only so that a fault fails the test instead of hanging it.
  private static let patience = 60.0

  let library: Library
  let openIndex: Int?
  private(set) var listing: Listing
  private(set) var listings: [Listing]
  private(set) var notices: [LibraryNotice] = []
  private(set) var markChanges: [MarkChange] = []
  private(set) var details: [PictureDetails] = []
  /// For each index, the name under which the item first appeared.
  private(set) var firstNames: [String] = []
  /// The names of the items that were to be loaded again.
  private(set) var reloaded: [String] = []
  private let wakes: Monitor<Int>

  private init(_ open: (@escaping @Sendable () -> Void) throws -> Library.Opened) throws {
    let wakes = Monitor(0)
    (library, listing, openIndex) = try open { wakes.change { $0 += 1 } }
    self.wakes = wakes
    listings = [listing]
    firstNames = names
    try settle()
  }

  /// Opens paths within the folder.
  convenience init(
    _ folder: ScratchFolder, _ paths: [String] = ["trip"], recursive: Bool = false,
    order: CollectionOrder? = nil, adjust: (inout LibraryOptions) -> Void = { _ in }
  ) throws {
    var options = LibraryOptions(in: folder)
    adjust(&options)
    let request = CollectionRequest(
      arguments: paths.map { folder[$0].bytes }, recursive: recursive, order: order)
    try self.init { try Library.open(request: request, options: options, wake: $0) }
  }

  convenience init(_ folder: ScratchFolder, items: [Item]) throws {
    try self.init {
      Library.open(
        album: Album(title: "Feed", items: items), options: LibraryOptions(in: folder), wake: $0)
    }
  }

  var names: [String] { (0..<listing.album.count).map { listing.album[$0].name } }
  var markedNames: [String] { listing.marked.sorted().map { listing.album[$0].name } }

  func pick(_ wanted: String...) -> Selection {
    Selection(wanted.compactMap(names.firstIndex), in: listing)
  }

  func send(_ requests: LibraryRequest...) throws {
    requests.forEach(library.send)
    try settle()
  }

  func settle() throws { try wait { true } }

  /// Until the library is idle with the condition true.
  func wait(sourceLocation: SourceLocation = #_sourceLocation, until condition: () -> Bool) throws {
    let deadline = Uptime.now + Self.patience
    while true {
      let seen = wakes.withLock { $0 }
      let isBusy = library.isBusy
      while let update = library.take() { follow(update) }
      if !isBusy, condition() { return }
      let woke = wakes.wait(until: deadline) { $0 > seen ? true : nil }
      try #require(woke == true, "stuck at \(names.prefix(20))", sourceLocation: sourceLocation)
    }
  }

  private func follow(_ update: LibraryUpdate) {
    switch update {
    case .listing(let next):
      #expect(next.generation == listing.generation + 1)
      let old = firstNames
      listing = next
      listings.append(next)
      firstNames = names
      guard case .rearranged(let newIndexOfOld, let changed) = next.change else { return }
      #expect(newIndexOfOld.count == old.count)
      let kept = zip(newIndexOfOld, old).filter { $0.0 >= 0 }
      #expect(Set(kept.map(\.0)).count == kept.count)
      for (index, name) in kept { firstNames[Int(index)] = name }
      reloaded += changed.map { next.album[$0].name }
    case .marks(let change):
      #expect(listing.marked.symmetricDifference(change.marked).sorted() == change.changed)
      (listing.marked, listing.markedCount) = (change.marked, change.markedCount)
      markChanges.append(change)
    case .notice(let notice): notices.append(notice)
    case .indexing(let done, let total): #expect((0...total).contains(done))
    case .details(let found): details.append(found)
    }
  }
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
    let made = Gathering(emptyFolder: path).time
    while Gathering(emptyFolder: path).time < made + 0.02 { usleep(2000) }
  }

  /// Every path, with its size and times, to show that nothing was written.
  func inventory() throws -> String { try run("find . -printf '%p %s %T@ %C@\\n' | sort") }
}
