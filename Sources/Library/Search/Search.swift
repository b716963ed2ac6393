import Model
import Posix

/// What a search's text asks for. All of it must hold.
struct Search {
  struct Kinds: OptionSet, Sendable {
    static let video: Kinds = Kinds(rawValue: 1)
    static let live: Kinds = Kinds(rawValue: 2)
    static let raw: Kinds = Kinds(rawValue: 4)

    let rawValue: UInt8
  }

  /// A year, a month of any year, or a month or a day of one year.
  struct Period: Equatable {
    var year: Int?
    var month: Int?
    var day: Int?

    func holds(_ date: LocalTime) -> Bool {
      (year == nil || year == date.year) && (month == nil || month == date.month)
        && (day == nil || day == date.day)
    }
  }

  static let kindTerms: [(term: String, kind: Kinds)] = [
    ("is:video", .video), ("is:live", .live), ("is:raw", .raw),
  ]
  static let rejectedTerm: String = "is:rejected"
  static let starsTerm: String = "stars:"
  static let dateTerm: String = "date:"
  static let keywordTerm: String = "keyword:"

  /// Each is looked for as text, and as a date where it reads as one.
  private(set) var words: [(text: SearchText, period: Period?)] = []
  /// Dates that no text can stand in for.
  private(set) var periods: [Period] = []
  /// Each must be the whole of a keyword.
  private(set) var keywords: [SearchText] = []
  private(set) var kinds: Kinds = []
  private(set) var wantsRejected: Bool = false
  private(set) var leastRating: Int = Judgement.rejected

  init(_ text: String) {
    let terms: [String] = Self.kindTerms.map(\.term) + [Self.rejectedTerm, Self.starsTerm]
    for word in SearchText(text).words {
      let plain = String(decoding: word.bytes, as: UTF8.self)
      if let known = Self.kindTerms.first(where: { $0.term == plain }) {
        kinds.insert(known.kind)
      } else if plain == Self.rejectedTerm {
        wantsRejected = true
      } else if plain.hasPrefix(Self.starsTerm),
        let stars = Int(plain.dropFirst(Self.starsTerm.count))
      {
        leastRating = max(leastRating, stars)
      } else if plain.hasPrefix(Self.dateTerm) {
        periods += Period(Array(word.bytes.dropFirst(Self.dateTerm.count))).map { [$0] } ?? []
      } else if plain.hasPrefix(Self.keywordTerm) {
        let keyword = SearchText(keyword: String(plain.dropFirst(Self.keywordTerm.count)))
        if !keyword.bytes.isEmpty { keywords.append(keyword) }
      } else if !plain.contains(":") || !terms.contains(where: { $0.hasPrefix(plain) }) {
        // A term that is still being typed would otherwise empty the grid.
        words.append((word, Period(word.bytes)))
      }
    }
  }

  var isEmpty: Bool { words.isEmpty && periods.isEmpty && keywords.isEmpty && !hasTerms }
  var hasTerms: Bool { !kinds.isEmpty || wantsRejected || leastRating > Judgement.rejected }

  static func term(forKeyword keyword: String) -> String {
    let bare: String = keyword.filter { $0 != "\"" }
    return keywordTerm + (bare.contains(where: \.isWhitespace) ? "\"\(bare)\"" : bare)
  }

  func admits(rating: Int) -> Bool {
    rating >= leastRating && (!wantsRejected || rating == Judgement.rejected)
  }
}

extension Search.Period {
  /// Fewer letters of a month's name would match too much that was meant as a name.
  private static let leastLetters: Int = 3
  /// In English, and then as the headers show them.
  private static let monthWords: [[UInt8]] = (LocalTime.monthNames + LocalTime.localMonthNames)
    .map { SearchText($0).bytes }

  /// Reads `march`, `2021`, `2021-03` and `2021/03/14`, also while they are half typed.
  init?(_ word: [UInt8]) {
    var rest: ArraySlice<UInt8> = word[...]
    guard let year = rest.takeNumber(digits: 4...4) else {
      let isLong: Bool = String(decoding: word, as: UTF8.self).count >= Self.leastLetters
      guard
        let month = Self.monthWords.firstIndex(where: {
          isLong ? $0.starts(with: word) : $0 == word
        })
      else { return nil }
      self.init(month: month % 12 + 1)
      return
    }
    var parts: [Int?] = []
    while let separator = rest.popFirst() {
      guard parts.count < 2, "-/.:".utf8.contains(separator) else { return nil }
      parts.append(rest.takeNumber(digits: 1...2).flatMap { $0 == 0 ? nil : $0 })
    }
    parts += [nil, nil]
    self.init(year: year, month: parts[0], day: parts[1])
  }
}
