import Model

/// Offers what the pictures that a search has found could be narrowed by.
struct ChipMaker {
  private typealias Offer = (title: String, term: String?)

  private static let keywordLimit: Int = 12
  private static let kindTitles: [String] = ["Videos", "Live photos", "RAW"]

  private var kinds: Search.Kinds = []
  /// From rejected to five stars.
  private var hasRating: [Bool] = Array(repeating: false, count: 7)
  /// As `LocalTime.monthNumber`.
  private var months: Set<Int> = []
  private let keywords: [(keyword: String, count: Int)]
  /// Those that the search names.
  private let chosenKeywords: [String]
  /// The search's terms, as they were typed.
  private let typed: [String]

  init(
    for ids: ArraySlice<AssetID>, foundBy text: String, table: SearchTable,
    attributes: AttributeTable
  ) {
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
    keywords = table.keywordCounts(of: ids)
    chosenKeywords = Search(text).keywords.compactMap(table.keywords.spelling)
    typed = SearchText.terms(in: text)
  }

  /// Those that the search has already come first.
  var chips: [Chip] {
    let plain: [SearchText] = typed.map(SearchText.init(term:))
    var seen: Set<String> = []
    let all: [Chip] = offers.compactMap { (offer, isUseful) in
      guard let term = offer.term else {
        return isUseful ? Chip(offer.title, search: nil, isOn: false) : nil
      }
      let words: [SearchText] = SearchText(term).words
      let isOn: Bool = words.allSatisfy(plain.contains)
      guard isOn || isUseful, seen.insert(term.lowercased()).inserted else { return nil }
      // Only one number of stars can be meant.
      let replacesStars: Bool = term.hasPrefix(Search.starsTerm)
      let rest: [String] = zip(typed, plain).filter {
        !words.contains($1) && !(replacesStars && $0.lowercased().hasPrefix(Search.starsTerm))
      }.map(\.0)
      return Chip(offer.title, search: Self.text(of: rest + (isOn ? [] : [term])), isOn: isOn)
    }
    return all.filter(\.isOn) + all.filter { !$0.isOn }
  }

  /// All that the search doesn't name yet, by the alphabet.
  var keywordRows: [Listing.Row] {
    keywords.filter { !chosenKeywords.contains($0.keyword) }
      .map { (order: SearchText(keyword: $0.keyword).bytes, keyword: $0.keyword, count: $0.count) }
      .sorted { $0.order.lexicographicallyPrecedes($1.order) }
      .map {
        Listing.Row(
          $0.keyword, detail: $0.count.counting("picture"),
          .search(Self.text(of: typed + [Search.term(forKeyword: $0.keyword)])))
      }
  }

  /// It ends in a space, for whatever is typed next.
  private static func text(of terms: [String]) -> String { terms.map { $0 + " " }.joined() }

  private var commonestKeywords: [String] {
    let least: Int = keywords.map(\.count).sorted(by: >).prefix(Self.keywordLimit).last ?? 1
    return keywords.filter { $0.count >= least }
      .sorted { $0.count == $1.count ? $0.keyword < $1.keyword : $0.count > $1.count }
      .prefix(Self.keywordLimit).map(\.keyword)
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
    let byKeyword: [(Offer, Bool)] =
      (chosenKeywords + commonestKeywords).map { (($0, Search.term(forKeyword: $0)), true) }
      + [(("More keywords…", nil), keywords.count > Self.keywordLimit)]
    // Months matter most once the year is settled.
    let parts: [[(Offer, Bool)]] =
      [byKind, byStars, rejected, byYear]
      + (years.count == 1 ? [byMonth, byKeyword] : [byKeyword, byMonth])
    return parts.flatMap { $0 }
  }
}
