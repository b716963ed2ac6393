import Model
import Posix

/// Opening a tree as it was last known, and keeping it so for the next run.
extension OpenCollection {
  /// How many of a catalog's pictures are looked for before it is believed.
  private static let sampleCount: Int = 8

  /// Nil when there is no catalog, or when the tree seems to have gone or been emptied.
  init?(
    remembering source: any Source, number: Int, from file: IndexFile,
    reportLoss: @escaping StoredMiniatures.LossReport
  ) {
    guard var folders = source as? FolderSource, folders.hasCatalog,
      let catalog = Catalog(of: folders.scan.tops, in: file)
    else { return nil }
    let names: NameList = catalog.scan.names
    guard
      stride(from: 0, to: names.count, by: names.count / Self.sampleCount + 1).contains(where: {
        catalog.scan.base.appending(names[$0]).status != nil
      })
    else { return nil }
    folders.scan = catalog.scan
    self.init(folders, contents: catalog.scan.contents(title: folders.name), number: number)
    attach(to: file, reportLoss: reportLoss)
    index.miniatures?.tickets.withLock {
      $0 = AssetTable(blank: 0, count: names.count) { catalog.tickets[$0] }
    }
    (index.versions, index.unsavedCount) = (catalog.versions, 0)
    dates = DateColumn(bits: catalog.dates)
    attributes = AttributeTable(count: names.count) {
      var attributes = Attributes()
      let id = AssetID(collection: number, number: $0)
      attributes.date = dates.set(dates[id], for: id)
      attributes.shape = Float(storedShape: catalog.shapes[$0])
      attributes.judgement = catalog.judgements[$0]
      return attributes
    }
    attributes.shapeRevision = 1
    if catalog.isInOrder { keyedOrder = KeyedOrder(key: .date, ids: SortedIDs(inventory.pictures)) }
  }

  /// Whether the catalog is of use, and out of date. It is only kept up while the order goes by date.
  var hasUnsavedCatalog: Bool {
    index.unsavedCount > 0 && keyedOrder?.key == .date
      && (source as? FolderSource)?.hasCatalog == true
  }

  mutating func saveCatalog(in file: IndexFile, didWrite: @escaping () -> Void) {
    guard let scan = files?.scan else { return }
    var writer = CatalogWriter(of: scan.tops, in: file, didWrite: didWrite)
    let tickets: AssetTable<Int>? = index.miniatures?.tickets.withLock { $0 }
    for id in sorted(by: .date) {
      let entry = Catalog.Entry(
        version: index.version(of: id), date: dates[id]?.bits ?? 0, ticket: tickets?[id] ?? 0,
        shape: attributes[id].shape?.bitPattern ?? 0, rating: Int8(attributes[id].judgement.rating),
        turns: Int8(attributes[id].judgement.turns))
      writer.add(inventory.assets.key(of: id), to: .pictures, entry)
    }
    for path in companions.all where scan.reaches(path) {
      writer.add(inventory.assets.key(for: .file(path)), to: .companions)
    }
    writer.finish(folders: folderStamps)
    index.unsavedCount = 0
  }

  /// Those of the pictures that are still shown on the catalog's word, and are other files by now.
  func misremembered(among ids: [AssetID]) -> [FilePath] {
    guard files?.scan.isRemembered == true else { return [] }
    return ids.compactMap { id in
      guard let step = index.queue.step(of: id.number), step != .decode, index.version(of: id) != 0,
        let path = inventory.asset(id)?.primary.path
      else { return nil }
      let version: Int? = path.status.map {
        ShotRecord.version(
          of: path, status: $0,
          sideFiles: companions.sideFiles(of: path) + companions.raws(of: path))
      }
      return version == index.version(of: id) ? nil : path
    }
  }
}
