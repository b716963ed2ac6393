import Model
import Posix

/// Marks, and handing on what is marked.
extension LibraryWorker {
  private static let manyCount: Int = 5000

  /// In order, whatever the filters.
  var markedPictures: [Location] {
    if marks.hasMissedMarks { loadMarks(of: collection.inventory.pictures) }
    guard collection.inventory.pictures.contains(where: { collection.attributes[$0].isMarked })
    else { return [] }
    return collection.locations(
      ofPictures: sorter.sorted(&collection).filter { collection.attributes[$0].isMarked })
  }

  /// Adds the saved marks to those that show. One on any file of a shot counts. Returns whether any was new.
  @discardableResult func loadMarks(of ids: [AssetID]) -> Bool {
    let files: [(id: AssetID, location: Location)] = possiblyMarked(among: ids).flatMap { id in
      ([collection.location(id)] + collection.markableParts(of: id)).map { (id, $0) }
    }
    let new: [AssetID] = marks.marked(among: files) { $0.location }.map(\.id).filter {
      !collection.attributes[$0].isMarked && !collection.leaving.contains($0)
    }
    for id in new { collection.attributes[id].isMarked = true }
    return !new.isEmpty
  }

  /// Of many files, those that are named like a marked file, which is quicker to tell than their paths.
  private func possiblyMarked(among ids: [AssetID]) -> [AssetID] {
    guard ids.count > Self.manyCount, collection.holdsFiles else { return ids }
    func digest(ofNameIn path: ArraySlice<UInt8>) -> Int {
      Digest.of(ShotFinder.family(ofPath: path))
    }
    guard let marked = try? marks.allMarkedFiles() else { return ids }
    let names = Set(marked.map { digest(ofNameIn: $0.bytes[...]) })
    let assets: AssetStore = collection.inventory.assets
    return names.isEmpty ? [] : ids.filter { names.contains(digest(ofNameIn: assets.key(of: $0))) }
  }

  /// A mark reaches every cell that shows the same file.
  func mark(_ edits: [(ids: [AssetID], isMarked: Bool)]) {
    let unmarked: [AssetID] = edits.flatMap { $1 ? $0 : [] }.filter {
      !collection.attributes[$0].isMarked
    }
    unseenMarks.formUnion(marks.marked(among: collection.locations(ofPictures: unmarked)) { $0 })
    mailbox.noteProgress()
    var marked: [Location: Bool] = [:]
    for (ids, isMarked) in edits {
      for location in collection.locations(ofPictures: ids) {
        for id in collection.cells(showing: location) {
          collection.attributes[id].isMarked = isMarked
          marked[collection.location(id)] = isMarked
          for part in isMarked ? [] : collection.markableParts(of: id) { marked[part] = false }
        }
      }
      mailbox.noteProgress()
    }
    unseenMarks = unseenMarks.filter { marked[$0] != false }
    if marked.values.contains(false) { history.unmark { marked[$0] == false } }
    marks.set(marked)
    collection.attributes.editCount += edits.count
    publishAttributes()
  }

  /// What another program gets for some pictures. A command such as `mv` must get each file once,
  /// however many ways lead to it.
  func handedOn(_ pictures: [Location]) -> [Location] {
    let finder: ShotFinder? =
      options.handsOnCompanions
      ? ShotFinder(for: pictures.compactMap(\.path), clues: clues) : nil
    var maker = FileKey.Maker()
    var seen: Set<FileKey> = []
    return pictures.flatMap { picture -> [Location] in
      guard let path = picture.path else { return [picture] }
      mailbox.noteProgress()
      return ([path] + (finder?.companions(of: path) ?? [])).filter {
        seen.insert(maker.key(for: $0)).inserted
      }
      .map(Location.file)
    }
  }

  func run(_ command: String, on subjects: Request.Subjects) {
    var pictures: [Location]
    switch subjects {
    case .exactly(let ids): pictures = collection.locations(ofPictures: ids)
    case .marked(let fallback):
      pictures = markedPictures
      if pictures.isEmpty, let fallback { pictures = collection.locations(ofPictures: [fallback]) }
    }
    let arguments: [[UInt8]] = handedOn(pictures).compactMap {
      if case .builtIn = $0 { nil } else { $0.argument }
    }
    guard !arguments.isEmpty else {
      return complain(
        pictures.isEmpty
          ? "Mark or choose a picture first" : "Can't run a command on built-in pictures")
    }
    mailbox.beginWork()
    Action(
      command: command, arguments: arguments, pictureCount: pictures.count,
      output: options.actionOutput
    ).run(
      report: { [mailbox] in mailbox.post(.notice($0)) },
      settled: { [mailbox] in mailbox.endWork() })
  }
}
