import Model
import Posix

/// One source's assets, with all that is known about them.
struct OpenCollection: Sendable {
  let source: any Source
  /// Counts the collections of the run.
  let number: Int
  /// Whether the source is a `FileSource`.
  let holdsFiles: Bool
  var title: String
  var availability: Snapshot.Availability = .ready
  var shortfall: Shortfall?
  var inventory: Inventory
  /// The one picture that was named.
  let opening: AssetID?
  var attributes: AttributeTable = AttributeTable()
  /// For showing. What is trashed or handed on is looked for afresh.
  var companions: CompanionIndex = CompanionIndex() { didSet { searchTable.outdatePairs() } }
  var links: ShotLinks = ShotLinks() { didSet { searchTable.outdatePairs() } }
  /// Shots that are being moved away, and are no longer shown.
  var leaving: Set<AssetID> = []
  /// As the latest scan or survey found them.
  var folderStamps: FolderStamps

  // Each of these is filled only when something needs it.
  private(set) var stamps: AssetTable<FileStamp?> = AssetTable(blank: nil)
  var searchTable: SearchTable = SearchTable()
  /// The number of the reading of each judgement that was begun since its files last changed, or 0.
  var judgementReadings: AssetTable<Int> = AssetTable(blank: 0)
  /// For each folder of a list, all the ways in which the list spells it.
  private var folderAliases: [FilePath: [FilePath]]?
  var keyedOrder: KeyedOrder?
  /// Nil until a slideshow has been shown in random order.
  var rota: Rota?
  /// Ranks in the random order that overrule those drawn by lot.
  var promotions: [AssetID: Int] = [:]
  var dates: DateColumn = DateColumn()
  var index: IndexStanding = IndexStanding()
  /// The version of each file that was last announced as new or changed.
  var versions: [AssetID: FileVersion] = [:]

  init(_ source: any Source, contents: Contents, number: Int) {
    self.source = source
    self.number = number
    let scan: FileScan? = (source as? any FileSource)?.scan
    (holdsFiles, folderStamps) = (scan != nil, scan?.folders ?? FolderStamps())
    title = contents.title
    inventory = Inventory(contents, scan: scan, collection: number)
    opening = contents.opening.map { AssetID(collection: number, number: $0) }
  }

  /// Lists the source, unless that would wait for the network.
  init(opening source: any Source, number: Int) throws(SourceError) {
    var source: any Source = source
    let isRemote: Bool = source.capabilities.contains(.remote)
    let contents: Contents =
      isRemote ? Contents(title: source.name, assets: []) : try source.list(until: Cancellation())
    self.init(source, contents: contents, number: number)
    if isRemote { availability = .loading }
  }

  var files: (any FileSource)? { source as? any FileSource }

  var isTimeline: Bool { (source as? FolderSource)?.isTimeline == true }

  func location(_ id: AssetID) -> Location { inventory.assets[id].primary }

  /// Each once, in order. Folders, and identities that mean nothing here, are left out.
  func locations(ofPictures ids: [AssetID]) -> [Location] {
    var seen: Set<Location> = []
    return ids.compactMap(inventory.asset).filter {
      !$0.isFolder && seen.insert($0.primary).inserted
    }.map(\.primary)
  }

  mutating func ids(of paths: [FilePath]) -> [AssetID] {
    paths.flatMap { inventory.ids(of: .file($0)) }
  }

  /// Every cell that shows a file. A list may reach it twice, and through linked folders.
  mutating func cells(showing location: Location) -> [AssetID] {
    guard let path = location.path, let scan = files?.scan, scan.isList else {
      return inventory.ids(of: location)
    }
    if folderAliases == nil {
      let groups = Dictionary(grouping: scan.parents) { $0.resolved ?? $0 }.values
      folderAliases = Dictionary(
        uniqueKeysWithValues: groups.flatMap { group in group.map { ($0, group) } })
    }
    return ids(
      of: folderAliases?[path.parent]?.map { $0.appending(path.lastComponent.bytes) } ?? [path])
  }

  /// Makes whole assets on any thread.
  var assetMaker: @Sendable (AssetID) -> Asset {
    { [assets = inventory.assets, companions, links] id in
      var asset: Asset = assets[id]
      guard !asset.isFolder else { return asset }
      let hint = FileNameHint(asset.primary.path ?? FilePath(asset.primary.name))
      if !companions.isEmpty, let path = asset.primary.path {
        asset.companions = companions.parts(of: path, links: links).map {
          Asset.Companion(role: $0.role, location: .file($0.path))
        }
      }
      asset.kind = hint == .video ? .video : asset.clip == asset.primary ? .still : .live
      asset.isRaw = hint == .raw
      return asset
    }
  }

  /// A shot's other files that could have been marked while they had cells of their own.
  func markableParts(of id: AssetID) -> [Location] {
    guard companions.mediaCount > 0, let path = location(id).path else { return [] }
    return companions.parts(of: path, links: links).filter { $0.role != .sidecar }.map {
      .file($0.path)
    }
  }

  mutating func remove(_ paths: [FilePath], keepingPlaces: Bool) {
    forget(inventory.remove(paths.map(Location.file), keepingPlaces: keepingPlaces))
  }

  mutating func forget(_ ids: Set<AssetID>) {
    for id in ids {
      if dates[id] != nil { _ = dates.set(nil, for: id) }
      attributes[id] = Attributes()
      (versions[id], promotions[id]) = (nil, nil)
      outdate(id)
      keyedOrder?.ids.remove(id)
      index.unsavedCount += 1
      guard index.hasBegun else { continue }
      index.queue.set(id.number, to: nil)
      index.setVersion(0, for: id)
      index.miniatures?.tickets.withLock { $0[id] = 0 }
    }
  }

  /// Drops what depends on an asset's name or content. Its old date stands until the new is read.
  mutating func outdate(_ id: AssetID) {
    if stamps[id] != nil { stamps[id] = nil }
    if judgementReadings[id] != 0 { judgementReadings[id] = 0 }
    searchTable.outdate(id)
    guard inventory.asset(id)?.isFolder == false else { return }
    keyedOrder?.ids.place(id)
    index.unsavedCount += 1
    if index.hasBegun { index.queue.set(id.number, to: .check) }
  }

  mutating func setDate(_ date: ShotDate?, for id: AssetID) {
    guard dates[id] != date else { return }
    attributes[id].date = dates.set(date, for: id)
    if rota?.isAnniversary(attributes[id].date) == true { rota?.needsAnniversaries = true }
    if keyedOrder?.key == .date { keyedOrder?.ids.place(id) }
    (index.news.hasDates, index.news.hasAttributes) = (true, true)
  }

  /// Has pictures compared with the index again, since their side files may have changed.
  mutating func recheck(_ ids: [AssetID]) {
    for id in ids {
      if judgementReadings[id] != 0 { judgementReadings[id] = 0 }
      if index.hasBegun { index.queue.set(id.number, to: .check) }
    }
  }

  mutating func setJudgement(_ judgement: Judgement, for id: AssetID) {
    let old: Judgement = attributes[id].judgement
    guard old != judgement else { return }
    attributes[id].judgement = judgement
    (index.news.hasAttributes, index.news.hasWords) = (true, true)
    index.unsavedCount += 1
    guard old.turns != judgement.turns else { return }
    attributes.shapeRevision += 1
    index.news.miniatures.append(id)
  }

  mutating func stamp(_ id: AssetID) -> FileStamp? {
    if let known = stamps[id] { return known }
    let stamp: FileStamp? =
      location(id).path?.status.map(FileStamp.init) ?? inventory.assets[id].listedStamp
    stamps[id] = stamp
    return stamp
  }
}
