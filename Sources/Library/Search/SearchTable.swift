import Model
import Posix

/// All that a search looks through, packed so that a key costs one pass over flat memory.
struct SearchTable: Sendable {
  /// What the index says of a shot. Many shots say the same, such as a camera and a lens.
  private struct Description {
    /// In `texts`, and in `keywordLists`.
    let text: Range<Int>
    let keywords: Range<Int>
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

  private static let answerLimit: Int = 24

  private var descriptions: [Description] = []
  private var texts: [UInt8] = []
  /// Places in `keywords`.
  private var keywordLists: [Int32] = []
  private(set) var keywords: KeywordTable = KeywordTable()
  /// By `AssetID.number`.
  private var entries: [Entry] = []
  private var names: [UInt8] = []
  /// By a digest of the words.
  private var descriptionPlaces: [Int: Int32] = [:]
  private var hasPairs: Bool = false
  /// For the latest words, until a name or a description changes.
  private var answers: [(word: [UInt8], holders: [Bool])] = []

  func hasWords(of id: AssetID) -> Bool {
    id.number < entries.count && entries[id.number].description >= 0
  }

  /// For an asset that has been prepared.
  func kinds(of id: AssetID) -> Search.Kinds {
    let entry: Entry = entries[id.number]
    return entry.named.union(entry.held).union(entry.paired)
  }

  /// Of assets that have been prepared, in no order.
  func keywordCounts(of ids: ArraySlice<AssetID>) -> [(keyword: String, count: Int)] {
    var counts = [Int](repeating: 0, count: keywords.spellings.count)
    for id in ids {
      for place in keywordRange(of: id) { counts[Int(keywordLists[place])] += 1 }
    }
    return counts.indices.filter { counts[$0] > 0 }.map { (keywords.spellings[$0], counts[$0]) }
  }

  /// Its words stand until new ones come.
  mutating func outdate(_ id: AssetID) {
    guard id.number < entries.count else { return }
    (entries[id.number].name, hasPairs) = (0..<0, false)
  }

  mutating func outdatePairs() { hasPairs = false }

  /// Returns whether that changed anything.
  mutating func take(_ record: ShotRecord, for id: AssetID) -> Bool {
    prepareToChange(id)
    var record: ShotRecord = record
    let digest: Int = record.words.withUTF8 {
      Digest.of(UnsafeRawBufferPointer($0), seed: record.keywords.count)
    }
    if descriptionPlaces[digest] == nil {
      descriptionPlaces[digest] = Int32(descriptions.count)
      let starts = (text: texts.count, keywords: keywordLists.count)
      texts += SearchText(record.words).bytes
      for keyword in record.keywords {
        let place: Int32 = keywords.add(keyword)
        if !keywordLists[starts.keywords...].contains(place) { keywordLists.append(place) }
      }
      descriptions.append(
        Description(text: starts.text..<texts.count, keywords: starts.keywords..<keywordLists.count)
      )
    }
    let old: Entry = entries[id.number]
    entries[id.number].description = descriptionPlaces[digest] ?? -1
    entries[id.number].held = record.holdsClip ? .live : []
    return old.description != entries[id.number].description || old.held != entries[id.number].held
  }

  /// Fills in the names that are missing. `path` is the part of one that is searched.
  mutating func prepare(_ ids: [AssetID], path: (AssetID) -> ArraySlice<UInt8>) {
    for id in ids where id.number >= entries.count || entries[id.number].name.isEmpty {
      prepareToChange(id)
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
  /// The two keys are one spelling of a path: for an asset, and for any file.
  mutating func preparePairs(
    _ ids: [AssetID], companions: CompanionIndex, links: ShotLinks,
    assetKey: (AssetID) -> ArraySlice<UInt8>, fileKey: (FilePath) -> ArraySlice<UInt8>
  ) {
    guard !exchange(&hasPairs, with: true) else { return }
    func stem(_ key: ArraySlice<UInt8>) -> Int {
      Digest.of(key[..<(key.lastIndex(of: UInt8(ascii: ".")) ?? key.endIndex)])
    }
    let raws = Set(companions.all.filter { FileNameHint($0) == .raw }.map { stem(fileKey($0)) })
    var live = Set(links.liveStills.map { stem(fileKey($0)) })
    // An edit that has no clip of its own plays its original's.
    live.formUnion(
      links.liveStills.compactMap {
        AppleName($0).map { Digest.of(fileKey($0.edit)) }
      })
    for id in ids {
      entries[id.number].paired = []
      guard !raws.isEmpty || !live.isEmpty, entries[id.number].named.isEmpty else { continue }
      let own: Int = stem(assetKey(id))
      if raws.contains(own) { entries[id.number].paired.insert(.raw) }
      if live.contains(own) { entries[id.number].paired.insert(.live) }
    }
  }

  mutating func filter(_ ids: [AssetID], by search: Search, attributes: AttributeTable) -> [AssetID]
  {
    var found: [AssetID] = ids
    if search.hasTerms {
      found = found.filter {
        kinds(of: $0).isSuperset(of: search.kinds)
          && search.admits(rating: attributes[$0].judgement.rating)
      }
    }
    for period in search.periods {
      found = found.filter { attributes[$0].date.map(period.holds) == true }
    }
    for keyword in search.keywords {
      guard let place = keywords.place(of: keyword) else { return [] }
      found = found.filter { keywordLists[keywordRange(of: $0)].contains(place) }
    }
    for (word, period) in search.words {
      let holders: [Bool] = holders(of: word.bytes)
      found = found.filter { id in
        holders[id.number] || period.flatMap { attributes[id].date.map($0.holds) } == true
      }
    }
    return found
  }

  /// For each entry, whether its name or its description holds the word. Only those that hold a part
  /// of it need looking at, and typing has just asked for such a part.
  private mutating func holders(of word: [UInt8]) -> [Bool] {
    let part = answers.filter { word.starts(with: $0.word) }.max { $0.word.count < $1.word.count }
    if let part, part.word == word { return part.holders }
    var holders: [Bool] = part?.holders ?? Array(repeating: true, count: entries.count)
    names.withUnsafeBytes { names in
      texts.withUnsafeBytes { texts in
        word.withUnsafeBytes { word in
          for number in holders.indices where holders[number] {
            let entry: Entry = entries[number]
            let name: Range<Int> = Int(entry.name.lowerBound)..<Int(entry.name.upperBound)
            let text: Range<Int> =
              entry.description < 0 ? 0..<0 : descriptions[Int(entry.description)].text
            holders[number] =
              UnsafeRawBufferPointer(rebasing: names[name]).holds(word)
              || UnsafeRawBufferPointer(rebasing: texts[text]).holds(word)
          }
        }
      }
    }
    answers = answers.suffix(Self.answerLimit - 1) + [(word, holders)]
    return holders
  }

  /// In `keywordLists`.
  private func keywordRange(of id: AssetID) -> Range<Int> {
    hasWords(of: id) ? descriptions[Int(entries[id.number].description)].keywords : 0..<0
  }

  /// Call it before an entry's texts change.
  private mutating func prepareToChange(_ id: AssetID) {
    if !answers.isEmpty { answers = [] }
    while entries.count <= id.number { entries.append(Entry()) }
  }
}
