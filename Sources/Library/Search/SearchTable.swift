import Model
import Posix

/// All that a search looks through, packed so that a key costs one pass over flat memory.
struct SearchTable: Sendable {
  /// What the index says of a shot. Many shots say the same, such as a camera and a lens.
  struct Description: Sendable {
    let text: SearchText
    /// Places in `keywords`.
    let keywords: [Int32]
  }

  private struct Entry {
    /// In `names`. Empty until it is needed, and again once the asset has changed.
    var name: Range<UInt32> = 0..<0
    /// The place in `descriptions`, or -1.
    var description: Int32 = -1
    /// By its name, by its content, and by the files beside it.
    var named: Search.Kinds = []
    var held: Search.Kinds = []
    var paired: Search.Kinds = []
  }

  private(set) var descriptions: [Description] = []
  /// Of several spellings, one with capitals, in whichever order they came.
  private(set) var keywords: [String] = []
  /// By `AssetID.number`.
  private var entries: [Entry] = []
  private var names: [UInt8] = []
  /// By a digest of the words, and by the keyword in lower case.
  private var descriptionPlaces: [Int: Int32] = [:]
  private var keywordPlaces: [String: Int32] = [:]
  private var hasPairs: Bool = false

  func hasWords(of id: AssetID) -> Bool {
    id.number < entries.count && entries[id.number].description >= 0
  }

  // These two are for assets that have been prepared.

  func kinds(of id: AssetID) -> Search.Kinds {
    let entry: Entry = entries[id.number]
    return entry.named.union(entry.held).union(entry.paired)
  }

  func description(of id: AssetID) -> Int? {
    hasWords(of: id) ? Int(entries[id.number].description) : nil
  }

  /// Its words stand until new ones come.
  mutating func outdate(_ id: AssetID) {
    guard id.number < entries.count else { return }
    (entries[id.number].name, hasPairs) = (0..<0, false)
  }

  mutating func outdatePairs() { hasPairs = false }

  /// Returns whether that changed anything.
  mutating func take(_ record: ShotRecord, for id: AssetID) -> Bool {
    makeRoom(for: id)
    var record: ShotRecord = record
    let digest: Int = record.words.withUTF8 {
      Digest.of(UnsafeRawBufferPointer($0), seed: record.keywords.count)
    }
    if descriptionPlaces[digest] == nil {
      descriptionPlaces[digest] = Int32(descriptions.count)
      let places: [Int32] = record.keywords.map { place(ofKeyword: $0) }
      descriptions.append(Description(text: SearchText(record.words), keywords: places))
    }
    let old: Entry = entries[id.number]
    entries[id.number].description = descriptionPlaces[digest] ?? -1
    entries[id.number].held = record.holdsClip ? .live : []
    return old.description != entries[id.number].description || old.held != entries[id.number].held
  }

  /// Fills in the names that are missing. `path` is the part of one that is searched.
  mutating func prepare(_ ids: [AssetID], path: (AssetID) -> ArraySlice<UInt8>) {
    for id in ids where id.number >= entries.count || entries[id.number].name.isEmpty {
      makeRoom(for: id)
      let (name, start) = (path(id), UInt32(names.count))
      name.withUnsafeBufferPointer { bytes in
        guard bytes.allSatisfy({ $0 < 0x80 }) else {
          names += SearchText(String(decoding: bytes, as: UTF8.self)).bytes
          return
        }
        for byte in bytes { names.append(byte.asciiLowercased) }
      }
      entries[id.number].name = start..<UInt32(names.count)
      let hint: FileNameHint = name.withUnsafeBufferPointer(FileNameHint.init(name:))
      entries[id.number].named = hint == .video ? .video : hint == .raw ? .raw : []
    }
  }

  /// Finds the stills that have a raw file or a clip beside them, if any file has come or gone.
  mutating func preparePairs(
    _ ids: [AssetID], assets: AssetStore, companions: CompanionIndex, links: ShotLinks
  ) {
    guard !exchange(&hasPairs, with: true) else { return }
    func stem(_ key: ArraySlice<UInt8>) -> Int {
      Digest.of(key[..<(key.lastIndex(of: UInt8(ascii: ".")) ?? key.endIndex)])
    }
    let raws = Set(
      companions.all.lazy.filter { FileNameHint($0) == .raw }.map {
        stem(assets.key(for: .file($0)))
      })
    var live = Set(links.liveStills.map { stem(assets.key(for: .file($0))) })
    // An edit that has no clip of its own plays its original's.
    live.formUnion(
      links.liveStills.compactMap {
        AppleName($0).map { Digest.of(assets.key(for: .file($0.edit))) }
      })
    for id in ids {
      entries[id.number].paired = []
      guard !raws.isEmpty || !live.isEmpty, entries[id.number].named.isEmpty else { continue }
      let own: Int = stem(assets.key(of: id))
      if raws.contains(own) { entries[id.number].paired.insert(.raw) }
      if live.contains(own) { entries[id.number].paired.insert(.live) }
    }
  }

  func filter(_ ids: [AssetID], by search: Search, attributes: AttributeTable) -> [AssetID] {
    var found: [AssetID] = ids
    if search.hasTerms {
      found = found.filter {
        kinds(of: $0).isSuperset(of: search.kinds)
          && search.admits(rating: attributes[$0].judgement.rating)
      }
    }
    for (word, period) in search.words {
      let isDescribed: [Bool] = descriptions.map { $0.text.contains(word) }
      found = names.withUnsafeBytes { names in
        found.filter { id in
          let entry: Entry = entries[id.number]
          if entry.description >= 0, isDescribed[Int(entry.description)] { return true }
          if let period, let date = attributes[id].date, period.holds(date) { return true }
          return word.isFound(
            in: .init(rebasing: names[Int(entry.name.lowerBound)..<Int(entry.name.upperBound)]))
        }
      }
    }
    return found
  }

  private mutating func place(ofKeyword keyword: String) -> Int32 {
    if let known = keywordPlaces[keyword.lowercased()] {
      keywords[Int(known)] = min(keyword, keywords[Int(known)])
      return known
    }
    keywordPlaces[keyword.lowercased()] = Int32(keywords.count)
    keywords.append(keyword)
    return Int32(keywords.count - 1)
  }

  private mutating func makeRoom(for id: AssetID) {
    while entries.count <= id.number { entries.append(Entry()) }
  }
}
