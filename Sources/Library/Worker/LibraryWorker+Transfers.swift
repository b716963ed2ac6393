import Model
import Posix

/// Copying and moving.
extension LibraryWorker {
  /// A move always begins with a snapshot, which agrees with the gallery on what has left.
  func transfer(_ ids: [AssetID], _ kind: Request.Transfer, to folder: FilePath) {
    defer {
      if kind == .move {
        collection.attributes.editCount += 1
        publish()
      }
    }
    if let refusal = refusalToChangeFiles { return complain("Can't \(kind.verb): \(refusal)") }
    let pictures: [FilePath] = collection.locations(
      ofPictures: ids.filter { !collection.leaving.contains($0) }
    ).compactMap(\.path)
    guard !pictures.isEmpty else { return complain("There is nothing left to \(kind.verb)") }
    let parcels: [Parcel] = Parcel.all(
      of: TrashPlan(pictures, sparing: [], clues: clues), leaving: kind == .move
    ) {
      collection.ids(of: [$0]).contains { collection.attributes[$0].isMarked }
    } hasCell: {
      !collection.ids(of: [$0]).isEmpty
    }
    var delivery = Delivery(
      number: .random(in: 0 ... .max), kind: kind, folder: folder, parcels: parcels)
    if kind == .move {
      delivery.leaving = pictures.flatMap { collection.cells(showing: .file($0)) }
    }
    for id in delivery.leaving {
      collection.leaving.insert(id)
      collection.attributes[id].isMarked = false
    }
    deeds.append(.transfer(number: delivery.number, kind, to: folder))
    courier.send(delivery)
  }

  func finish(_ delivery: Delivery) {
    if !delivery.isUndo, !delivery.hasChangedFiles {
      deeds.removeAll { if case .transfer(delivery.number, _, _) = $0 { true } else { false } }
    }
    if !delivery.isUndo, delivery.hasChangedFiles { recentFolders.add(delivery.folder) }
    let ownPath: (FilePath) -> FilePath? = collection.files?.ownPaths() ?? { _ in nil }
    // Renames on one drive are the watcher's to tell of, and keep their cells.
    background.watcher?.flush()
    for changes in mailbox.takeWaitingChanges() { apply(changes) }
    let paths = Set(
      delivery.parcels.flatMap { parcel in
        parcel.shots.flatMap(\.names)
          + parcel.files.flatMap { [$0.source, $0.destination] }.compactMap(ownPath)
      })
    apply(FolderChanges(touched: paths))
    collection.leaving.subtract(delivery.leaving)
    let stayed: [AssetID] = delivery.leaving.filter { collection.inventory.asset($0) != nil }
    if loadMarks(of: stayed + collection.ids(of: Array(paths))) || !delivery.leaving.isEmpty {
      publish()
    }
    let told: Notice = delivery.notice
    let back: [AssetID] =
      delivery.isUndo ? collection.ids(of: delivery.parcels.flatMap(\.shots).flatMap(\.names)) : []
    let restored: AssetID? = delivery.kind == .move ? firstShown(of: back) : nil
    mailbox.post(
      .notice(Notice(told.text, isError: told.isError, canUndo: told.canUndo, restored: restored)))
    if delivery.isUndo { continueUndoing(after: delivery) }
  }
}
