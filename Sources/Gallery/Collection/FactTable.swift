import Layout
import Model

/// What decoding has found out. A picture's size outlives its pixels.
struct FactTable {
  /// Only for the pictures that are in memory.
  private(set) var loaded: [AssetID: PhotoFacts] = [:]
  /// Usually empty, which spares each cell a look-up on each frame.
  private var failed: Set<AssetID> = []
  /// Usually empty too.
  private var unusual: [AssetID: ShotTraits] = [:]
  private var sizes: AssetTable<Size?> = AssetTable(blank: nil)

  subscript(id: AssetID) -> PhotoFacts {
    var facts: PhotoFacts = loaded[id] ?? PhotoFacts()
    if facts.size == nil { facts.size = sizes[id] }
    return facts
  }

  /// Nil for a plain picture, and for one that isn't in memory.
  func unusualTraits(of id: AssetID) -> ShotTraits? { unusual.isEmpty ? nil : unusual[id] }

  func traits(of id: AssetID) -> ShotTraits { unusualTraits(of: id) ?? ShotTraits() }

  /// Width over height.
  func shape(of id: AssetID) -> Float? { sizes[id].map { Float($0.width / $0.height) } }

  /// Why the thumbnail, or the full picture, can't be shown.
  func failure(of id: AssetID, inFull: Bool = false) -> String? {
    guard !failed.isEmpty, failed.contains(id) else { return nil }
    return inFull ? loaded[id]?.failure : loaded[id]?.thumbnailFailure
  }

  /// `isShown` is false for a picture that may be of an earlier collection.
  mutating func learn(_ facts: PhotoFacts, of id: AssetID, isShown: Bool) {
    if isShown, let size = facts.size, sizes[id] != size { sizes[id] = size }
    loaded[id] = facts == PhotoFacts() ? nil : facts
    unusual[id] = facts.traits == ShotTraits() ? nil : facts.traits
    if facts.failure ?? facts.thumbnailFailure == nil {
      failed.remove(id)
    } else {
      failed.insert(id)
    }
  }

  /// An asset whose missing captions are filled in from its file.
  func captioned(_ index: Int, in snapshot: Snapshot) -> Asset {
    var asset: Asset = snapshot[index]
    let facts: PhotoFacts = self[snapshot.ids[index]]
    let count: String? = snapshot.attributes.pictureCounts[snapshot.ids[index]]?.counting("picture")
    asset.subtitle = asset.isFolder ? count ?? "Folder" : asset.subtitle ?? facts.fileSize
    let taken: String? = snapshot.attributes[snapshot.ids[index]].date?.isoDayText
    asset.date = asset.isFolder ? nil : asset.date ?? taken ?? facts.fileDate
    return asset
  }

  /// For a file that has changed. A picture that is showing keeps its place until more is learned.
  mutating func outdate(_ id: AssetID) {
    guard loaded[id] == nil || failed.contains(id) else { return }
    (loaded[id], unusual[id]) = (nil, nil)
    failed.remove(id)
    if sizes[id] != nil { sizes[id] = nil }
  }
}
