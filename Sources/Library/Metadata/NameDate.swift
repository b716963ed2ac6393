import Glibc
import Model
import Posix

/// Finds the date in the name that a phone, a messenger or a screenshot tool gave a file.
enum NameDate {
  private typealias Text = ArraySlice<UInt8>

  /// A year that is set apart may be that of an old print. Eight digits in a row are only believed
  /// from the years of such names, since they may be a counter.
  private static let firstYear: Int = 1850
  private static let firstCompactYear: Int = 1970
  /// Next year, even on a machine whose clock is behind.
  private static let lastYear: Int = max(
    2027, (LocalTime(secondsSince1970: Glibc.time(nil))?.year ?? 0) + 1)
  /// These are followed by milliseconds or seconds since 1970. Other such numbers may be anything.
  private static let countPrefixes: [String] = [
    "fb_img_", "mmexport", "wx_camera_", "micromsg.", "screenshot_", "kakaotalk_",
  ]
  private static let morningWords: [String] = ["am", "a.m", "a. m", "vorm", "오전", "上午", "午前"]
  private static let afternoonWords: [String] = ["pm", "p.m", "p. m", "nachm", "오후", "下午", "午後"]
  /// Bytes that may come between a date and its time, as " a las " does.
  private static let gapLimit: Int = 12

  static func find(in name: FilePath) -> ShotDate? {
    let text: Text = name.stem.bytes.map(\.asciiLowercased)[...]
    if let counted = counted(in: text) { return counted }
    for start in text.indices
    where text[start].isASCIIDigit && (start == 0 || !text[start - 1].isASCIIDigit) {
      guard !isInsideID(start, of: text),
        let time = time(at: text[start...], isDayFirst: text[..<start].last == UInt8(ascii: "@"))
      else { continue }
      // Google's camera names its files in UTC.
      let isUTC: Bool = text.starts(with: "pxl_".utf8) && !time.isMidnight
      return isUTC ? ShotDate(utc: time) : ShotDate(time)
    }
    return nil
  }

  private static func counted(in text: Text) -> ShotDate? {
    guard let prefix = countPrefixes.first(where: { text.starts(with: $0.utf8) }) else {
      return nil
    }
    var digits: Text = text.dropFirst(prefix.utf8.count).prefix(while: \.isASCIIDigit)
    // From 2001 to 2033, such a count begins with 1, which no date of these programs does.
    guard [10, 13].contains(digits.count), digits.first == UInt8(ascii: "1"),
      let seconds = digits.takeNumber(digits: 10...10)
    else { return nil }
    return ShotDate(secondsSince1970: seconds, millisecond: digits.takeNumber(digits: 3...3) ?? 0)
  }

  /// Whether a number is a part of a hash, a UUID or another word that mixes letters and digits.
  private static func isInsideID(_ start: Int, of text: Text) -> Bool {
    func isLetter(_ byte: UInt8) -> Bool { byte &- UInt8(ascii: "a") < 26 }
    func isHex(_ byte: UInt8) -> Bool { byte.isASCIIDigit || byte &- UInt8(ascii: "a") < 6 }
    let first: Int =
      text[..<start].lastIndex { !isLetter($0) && !$0.isASCIIDigit }.map { $0 + 1 } ?? 0
    let word: Text = text[first...].prefix { isLetter($0) || $0.isASCIIDigit }
    let groups: [Int] = text[first...].prefix { isHex($0) || $0 == UInt8(ascii: "-") }
      .split(separator: UInt8(ascii: "-")).map(\.count)
    return groups.starts(with: [8, 4, 4, 4, 12])
      || text[first..<start].contains(where: \.isASCIIDigit)
      || (word.count > 9 && word.allSatisfy(isHex) && word.contains(where: isLetter))
  }

  /// `text` begins with a number.
  private static func time(at text: Text, isDayFirst: Bool) -> LocalTime? {
    var rest: Text = text
    let length: Int = text.prefix(while: \.isASCIIDigit).count
    // Eight digits are a date, and 12, 14 or 17 a date with its minute, second or millisecond.
    let isCompact: Bool = [8, 12, 14, 17].contains(length)
    let fields: [Int]? =
      isCompact
      ? [4, 2, 2].compactMap { rest.takeNumber(digits: $0...$0) }
      : separatedDate(from: &rest, isDayFirst: isDayFirst)
    guard let fields, (isCompact ? firstCompactYear : firstYear)...lastYear ~= fields[0],
      let day = LocalTime(year: fields[0], month: fields[1], day: fields[2]), day.isOnCalendar
    else { return nil }
    let gap: Text = rest.prefix { !$0.isASCIIDigit }
    let after: Text = rest.dropFirst(gap.count)
    if gap.count <= gapLimit, let clock = clock(at: after, following: gap, isJoined: length > 8),
      let time = LocalTime(
        year: fields[0], month: fields[1], day: fields[2], hour: clock[0], minute: clock[1],
        second: clock[2], millisecond: clock[3])
    {
      return time
    }
    // Facebook's and Instagram's names are rows of long numbers.
    let isAmongIDs: Bool =
      isCompact && gap.count <= 1 && after.prefix(while: \.isASCIIDigit).count > 9
    return length > 8 || isAmongIDs ? nil : day
  }

  /// Year, month and day. The day comes first only where that is beyond doubt: between dots, and
  /// in Telegram's exports.
  private static func separatedDate(from rest: inout Text, isDayFirst: Bool) -> [Int]? {
    guard var first = rest.takeNumber(digits: 1...4), let separator = rest.popFirst(),
      "-_. ".utf8.contains(separator), let month = rest.takeNumber(digits: 1...2),
      rest.popFirst() == separator, var last = rest.takeNumber(digits: 1...4),
      rest.first?.isASCIIDigit != true
    else { return nil }
    if first <= 31, isDayFirst || separator == UInt8(ascii: ".") { swap(&first, &last) }
    return [first, month, last]
  }

  /// Hour, minute, second and millisecond.
  private static func clock(at text: Text, following gap: Text, isJoined: Bool) -> [Int]? {
    var rest: Text = text
    var fields: [Int] = []
    let length: Int = text.prefix(while: \.isASCIIDigit).count
    if isJoined || length == 6 || length == 9 {
      // After a word, as in `-WA000123`, six digits are a counter.
      guard gap.count <= 1 || gap.last == UInt8(ascii: " ") || gap.last == UInt8(ascii: "_")
      else { return nil }
      fields = [2, 2, 2, 3].map { rest.takeNumber(digits: $0...$0) ?? 0 }
    } else {
      for digits in [1...2, 2...2, 2...2, 3...3] {
        var next: Text = rest
        guard fields.isEmpty || next.popFirst().map("-_.: hm".utf8.contains) == true,
          let field = next.takeNumber(digits: digits), next.first?.isASCIIDigit != true
        else { break }
        fields.append(field)
        rest = next
      }
      guard fields.count >= 2 else { return nil }
      fields += [0, 0]
    }
    // macOS puts a narrow space, in three bytes, before "PM". East Asian words come first.
    let ending: Text = rest.drop { " _-\u{202F}\u{A0}".utf8.contains($0) }
    func isSaid(_ words: [String]) -> Bool {
      words.contains { word in
        gap.indices.contains { gap[$0] >= 0x80 && gap[$0...].starts(with: word.utf8) }
          || ending.starts(with: word.utf8)
            && ending.dropFirst(word.utf8.count).first ?? 0 < UInt8(ascii: "a")
      }
    }
    if fields[0] == 24 || (fields[0] == 12 && isSaid(morningWords)) { fields[0] = 0 }
    if (1...11).contains(fields[0]), isSaid(afternoonWords) { fields[0] += 12 }
    return fields
  }
}
