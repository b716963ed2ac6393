import Model
import Posix

extension OpenCollection {
  /// True while a search may find more.
  var isReadingWords: Bool { !index.keepsWords || index.queue.count(.check, .read) > 0 }

  mutating func matching(_ ids: [AssetID], _ search: Search) -> [AssetID] {
    prepareSearch(of: ids, withPairs: !search.kinds.isEmpty)
    return searchTable.filter(ids, by: search, attributes: attributes)
  }

  /// `ids` are pictures.
  mutating func chipMaker(among ids: ArraySlice<AssetID>, for text: String) -> ChipMaker {
    prepareSearch(of: [], withPairs: true)
    return ChipMaker(for: ids, foundBy: text, table: searchTable, attributes: attributes)
  }

  private mutating func prepareSearch(of ids: [AssetID], withPairs: Bool) {
    let (assets, isList) = (inventory.assets, files?.scan.isList)
    // Of several folders that were opened, each counts from its own name.
    let tops: [FilePath] = files?.scan.tops ?? []
    let starts: [ArraySlice<UInt8>] =
      tops.count < 2 ? [] : tops.map { assets.key(for: .file($0.parent.appending(""))) }
    func path(of id: AssetID) -> ArraySlice<UInt8> {
      guard let isList else {
        let asset: Asset = assets[id]
        let name: String? =
          asset.isFolder || asset.title == nil || asset.primary.path != nil
          ? asset.primary.name : nil
        return ArraySlice(
          [asset.subtitle, asset.text, asset.title, name].compactMap { $0 }.joined(separator: "\n")
            .utf8)
      }
      // A list has no folder of its own, and the folders above all its files would match them all.
      let key: ArraySlice<UInt8> = assets.key(of: id)
      if isList { return key[(key.lastIndex(of: FilePath.separator) ?? key.startIndex)...] }
      return key.dropFirst(starts.lazy.filter { key.starts(with: $0) }.map(\.count).max() ?? 0)
    }
    searchTable.prepare(ids, path: path)
    guard withPairs else { return }
    searchTable.prepare(inventory.pictures, path: path)
    searchTable.preparePairs(
      inventory.pictures, companions: companions, links: links, assetKey: assets.key(of:),
      fileKey: { assets.key(for: .file($0)) })
  }
}
