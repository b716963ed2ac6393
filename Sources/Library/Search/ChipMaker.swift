import Model

/// Offers what the pictures that a search has found could be narrowed by.
struct ChipMaker {
  private typealias Offer = (title: String, term: String)

  private static let keywordLimit: Int = 12
  private static let kindTitles: [String] = ["Videos", "Live photos", "RAW"]

  private var kinds: Search.Kinds = []
  /// From rejected to five stars.
  private var hasRating: [Bool] = Array(repeating: false, count: 7)
  /// As `LocalTime.monthNumber`.
  private var months: Set<Int> = []
  /// The commonest first.
  private var keywords: [String] = []

  init(for ids: ArraySlice<AssetID>, table: SearchTable, attributes: AttributeTable) {
    // Neighbours are mostly of one month, which spares the set.
    var lastMonth: Int?
    for id in ids {
      let own: Attributes = attributes[id]
      kinds.formUnion(table.kinds(of: id))
      hasRating[own.judgement.rating + 1] = true
      if let month = own.date?.monthNumber, exchange(&lastMonth, with: month) != month {
        months.insert(month)
      }
    }
    keywords = table.commonestKeywords(of: ids, limit: Self.keywordLimit)
  }

  /// Those that the search has already come first.
  func chips(for text: String) -> [Chip] {
    let typed: [String] = SearchText.terms(in: text)
    let plain: [SearchText] = typed.map(SearchText.init(term:))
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
        hasRating[$0 + 1]
      )
    }
    let rejected: [(Offer, Bool)] = [
      (("Rejected", Search.rejectedTerm), hasRating[0])
    ]
    let byYear: [(Offer, Bool)] = years.map { (("\($0)", "\(Search.dateTerm)\($0)"), true) }
    let byMonth: [(Offer, Bool)] = LocalTime.localMonthNames.enumerated().map { place, name in
      (
        (name, Search.dateTerm + LocalTime.monthNames[place].lowercased()),
        months.contains { $0 % 12 == place }
      )
    }
    let byKeyword: [(Offer, Bool)] = keywords.map {
      (($0, $0.contains(" ") ? "\"\($0)\"" : $0), true)
    }
    // Months matter most once the year is settled.
    let parts: [[(Offer, Bool)]] =
      [byKind, byStars, rejected, byYear]
      + (years.count == 1 ? [byMonth, byKeyword] : [byKeyword, byMonth])
    return parts.flatMap { $0 }
  }
}
