import Glibc
import Model
import Posix

/// One copy or move of some shots, or the undoing of one, and how it went.
struct Delivery: Sendable {
  /// An undoing has the number of what it undoes.
  let number: Int
  let kind: Request.Transfer
  let folder: FilePath
  var isUndo: Bool = false
  /// Afterwards, only those that have arrived.
  var parcels: [Parcel]
  /// The cells that are hidden until it is over.
  var leaving: [AssetID] = []
  let stop: Cancellation = Cancellation()
  private(set) var tally: Tally = Tally()
  private(set) var wasCancelled: Bool = false
  /// After the undoing of a move, the parcels that didn't get back, as they had been delivered.
  private(set) var remaining: [Parcel] = []
  /// Pictures that a copy found whole at its destination.
  private var present: [FilePath] = []

  init(
    number: Int, kind: Request.Transfer, folder: FilePath, parcels: [Parcel], isUndo: Bool = false
  ) {
    self.number = number
    self.kind = kind
    self.folder = folder
    self.parcels = parcels
    self.isUndo = isUndo
  }

  /// Whether there is anything to undo.
  var hasChangedFiles: Bool { !parcels.isEmpty }

  var notice: Notice {
    var sentences: [String] = wasCancelled ? ["Cancelled"] : []
    if !tally.done.isEmpty || tally.hasFailed { sentences.append(tally.text) }
    let renamed: Int = isUndo ? 0 : parcels.count(where: \.isRenamed)
    if renamed > 0 { sentences.append("\(renamed.grouped) got a number, as the name was taken") }
    if !present.isEmpty {
      sentences.append(
        "\(Tally.subject(present)) \(present.count == 1 ? "is" : "are") in \(folder.lastComponent.text) already"
      )
    }
    return Notice(
      sentences.isEmpty ? "Cancelled" : sentences.joined(separator: ". "), isError: tally.hasFailed,
      canUndo: !isUndo && hasChangedFiles)
  }

  /// Blocks. A mark is saved at its destination before its picture goes, so a kill loses none.
  mutating func run(
    marks: MarkStore, rename: SafeRename = SafeRename(), report: @escaping (Notice?) -> Void
  ) {
    describe()
    var mover = ParcelMover(rename: rename, stop: stop) { _ in report(nil) }
    let given: [Parcel] = exchange(&parcels, with: [])
    guard !isUndo || kind == .move else {
      return removeCopies(of: given, with: mover, marks: marks)
    }
    let waiting: [Parcel] = isUndo ? returning(given, marks: marks) : addressed(given, with: mover)
    mover.didAdvance = progress(of: waiting, report: report)
    marks.set(Self.marks(of: waiting, at: \.destination) { $0.isMarked })
    var undelivered: [Parcel] = []
    for place in waiting.indices {
      var parcel: Parcel = waiting[place]
      do {
        try mover.carry(&parcel)
        parcels.append(parcel)
        tally.done += parcel.pictures
      } catch {
        undelivered.append(parcel)
        if isUndo { remaining.append(given[place]) }
        if error == .cancelled { wasCancelled = true } else { fail(parcel, error.reason) }
      }
    }
    let unused: [Location: Bool] = Self.marks(of: undelivered, at: \.destination) { _ in false }
    let left: [Location: Bool] = Self.marks(of: parcels, at: \.source) { _ in false }
    marks.set(Self.ofMissingFiles(unused.merging(left) { $1 }))
  }

  private mutating func describe() {
    let name: String = folder.lastComponent.text
    (tally.verbs, tally.place) =
      switch (kind, isUndo) {
      case (.copy, false): (("copy", "Copied"), " to \(name)")
      case (.move, false): (("move", "Moved"), " to \(name)")
      case (.copy, true): (("remove the copy of", "Removed the copy of"), " from \(name)")
      case (.move, true): (("move", "Moved"), " back from \(name)")
      }
  }

  private mutating func addressed(_ parcels: [Parcel], with mover: ParcelMover) -> [Parcel] {
    var destination: Destination
    do {
      destination = try Destination(folder)
    } catch {
      for parcel in parcels {
        fail(parcel, error.code == ENOENT ? "there is no such folder" : error.reason)
      }
      return []
    }
    return parcels.compactMap { parcel in
      guard kind == .copy || !destination.holds(parcel) else {
        fail(parcel, "it is in that folder already")
        return nil
      }
      var parcel: Parcel = parcel
      guard destination.address(&parcel, isSame: mover.isSame) else {
        fail(parcel, "it is there already, with another sidecar")
        return nil
      }
      guard parcel.files.allSatisfy(\.wasThere) else { return parcel }
      present += parcel.pictures
      return nil
    }
  }

  /// Each with the marks that it has by now.
  private func returning(_ parcels: [Parcel], marks: MarkStore) -> [Parcel] {
    let pictures: [FilePath] = parcels.flatMap(\.deliveredPictures)
    let (finder, marked) = (
      ShotFinder(for: pictures), Set(marks.marked(among: pictures, location: Location.file))
    )
    return parcels.map { parcel in
      var back: Parcel = parcel.returning(with: finder)
      back.files[0].destination.parent.makeFolder(mode: 0o777)
      back.shots = back.shots.map {
        Parcel.Shot(
          primary: $0.primary, isMarked: marked.contains(back.files[$0.primary].source),
          names: $0.names)
      }
      return back
    }
  }

  private mutating func removeCopies(of copied: [Parcel], with mover: ParcelMover, marks: MarkStore)
  {
    let finder = ShotFinder(for: copied.flatMap(\.deliveredPictures))
    for parcel in copied {
      mover.didAdvance(0)
      do throws(ParcelMover.Failure) {
        guard
          Set(parcel.files.map(\.destination)).isSuperset(
            of: parcel.deliveredPictures.flatMap(finder.companions))
        else { throw .changed }
        try mover.removeCopies(of: parcel)
        parcels.append(parcel)
        tally.done += parcel.pictures
      } catch {
        fail(parcel, error == .changed ? "it or its original has changed since" : error.reason)
      }
    }
    marks.set(Self.ofMissingFiles(Self.marks(of: parcels, at: \.destination) { _ in false }))
  }

  private func progress(of parcels: [Parcel], report: @escaping (Notice?) -> Void) -> (Int) -> Void
  {
    let total: Int = parcels.flatMap(\.files).reduce(0) {
      $0 + ($1.wasThere ? 0 : $1.source.status?.st_size ?? 0)
    }
    var meter = ProgressMeter(
      "\(kind == .copy ? "Copying" : "Moving") \(Tally.subject(parcels.flatMap(\.pictures)))\(tally.place)",
      total: total)
    return { report(meter.advance(by: $0)) }
  }

  private mutating func fail(_ parcel: Parcel, _ reason: String) {
    tally.failed += parcel.pictures.map { ($0, reason) }
  }

  private static func ofMissingFiles(_ marks: [Location: Bool]) -> [Location: Bool] {
    marks.filter { $0.key.path?.isKnownToBeMissing == true }
  }

  /// A picture that was there already keeps a mark of its own.
  private static func marks(
    of parcels: [Parcel], at end: (Parcel.File) -> FilePath, isMarked: (Parcel.Shot) -> Bool
  ) -> [Location: Bool] {
    var marks: [Location: Bool] = [:]
    for parcel in parcels {
      for shot in parcel.shots
      where isMarked(shot) || end(parcel.files[shot.primary]).linkStatus == nil {
        marks[.file(end(parcel.files[shot.primary]))] = isMarked(shot)
      }
    }
    return marks
  }
}

extension Request.Transfer {
  var verb: String { self == .copy ? "copy" : "move" }
}
