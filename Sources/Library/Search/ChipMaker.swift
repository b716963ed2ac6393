import Model

/// Offers what the pictures that a search has found could be narrowed by.
struct ChipMaker {
  private typealias Offer = (title: String, term: String)

  private static let keywordLimit: Int = 12
  private static let kindTitles: [String] = ["Videos", "Live photos", "RAW"]

  private var kinds: Search.Kinds = []
  private var ratings: Set<Int> = []
  /// As `LocalTime.monthNumber`.
  private var months: Set<Int> = []
  /// The commonest first.
  private var keywords: [String] = []

  init(for ids: ArraySlice<AssetID>, table: SearchTable, attributes: AttributeTable) {
    var uses = [Int](repeating: 0, count: table.descriptions.count)
    // Neighbours are mostly alike, which spares the sets.
    var last: (rating: Int, month: Int?) = (.min, nil)
    for id in ids {
      let own: Attributes = attributes[id]
      kinds.formUnion(table.kinds(of: id))
      if own.judgement.rating != last.rating { ratings.insert(own.judgement.rating) }
      if let month = own.date?.monthNumber, month != last.month { months.insert(month) }
      last = (own.judgement.rating, own.date?.monthNumber)
      if let description = table.description(of: id) { uses[description] += 1 }
    }
    var counts = [Int](repeating: 0, count: table.keywords.count)
    for (description, count) in zip(table.descriptions, uses) where count > 0 {
      for keyword in description.keywords { counts[Int(keyword)] += count }
    }
    keywords = counts.indices.filter { counts[$0] > 0 }
      .sorted {
        counts[$0] == counts[$1] ? table.keywords[$0] < table.keywords[$1] : counts[$0] > counts[$1]
      }
      .prefix(Self.keywordLimit).map { table.keywords[$0] }
  }

  /// Those that the search has already come first.
  func chips(for text: String) -> [Chip] {
    let typed: [String] = text.split(whereSeparator: \.isWhitespace).map(String.init)
    let plain: [SearchText] = typed.map(SearchText.init)
    var seen: Set<String> = []
    let all: [Chip] = offers.compactMap { (offer, isUseful) in
      let words: [SearchText] = SearchText(offer.term).words
      let isOn: Bool = words.allSatisfy(plain.contains)
      guard isOn || isUseful, seen.insert(offer.term.lowercased()).inserted else { return nil }
      // Only one number of stars can be meant.
      let replacesStars: Bool = offer.term.hasPrefix(Search.starsTerm)
      let rest: [String] = zip(typed, plain).filter {
        !words.contains($1) && !(replacesStars && $0.lowercased().hasPrefix(Search.starsTerm))
      }.map(\.0)
      return Chip(
        offer.title, search: (rest + (isOn ? [] : [offer.term])).map { $0 + " " }.joined(),
        isOn: isOn)
    }
    return all.filter(\.isOn) + all.filter { !$0.isOn }
  }

  private var offers: [(Offer, isUseful: Bool)] {
    let years: [Int] = Set(months.map { $0 / 12 }).sorted(by: >)
    let byKind: [(Offer, Bool)] = zip(Self.kindTitles, Search.kindTerms).map {
      (($0, $1.term), kinds.contains($1.kind))
    }
    let byStars: [(Offer, Bool)] = (1...5).reversed().map {
      (
        ($0 == Judgement.favourite ? "Favourites" : "\($0)+ stars", "\(Search.starsTerm)\($0)"),
        ratings.contains($0)
      )
    }
    let rejected: [(Offer, Bool)] = [
      (("Rejected", Search.rejectedTerm), ratings.contains(Judgement.rejected))
    ]
    let byYear: [(Offer, Bool)] = years.map { (("\($0)", "\($0)"), true) }
    let byMonth: [(Offer, Bool)] = LocalTime.monthNames.enumerated().map { place, name in
      ((name, name), months.contains { $0 % 12 == place })
    }
    let byKeyword: [(Offer, Bool)] = keywords.map { (($0, $0), true) }
    // Months matter most once the year is settled.
    let parts: [[(Offer, Bool)]] =
      [byKind, byStars, rejected, byYear]
      + (years.count == 1 ? [byMonth, byKeyword] : [byKeyword, byMonth])
    return parts.flatMap { $0 }
  }
}
