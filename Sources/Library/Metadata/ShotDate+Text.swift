import Imaging
import Model
import Posix

extension ShotDate {
  /// Outside these years, a date is a fault of the camera's clock.
  private static let photographyYears: ClosedRange<Int> = 1800...2199
  /// What a clock that was never set, or a count of zero seconds, is written as.
  private static let unsetTimes: [LocalTime?] = [
    LocalTime(year: 1904, month: 1, day: 1), LocalTime(year: 1970, month: 1, day: 1),
    LocalTime(year: 2002, month: 12, day: 8, hour: 12),  // From many phones of Android 4.
  ]

  /// Reads EXIF's `2025:11:20 14:05:09` or XMP's `2025-11-20T14:05:09.25+01:00`, of which any
  /// part after the year may be left out. Hour 24 is the first of the same day, as phones mean it.
  init?(text: String) {
    var rest: ArraySlice<UInt8> = Array(text.utf8).drop { $0 <= UInt8(ascii: " ") }
    guard let year = rest.takeNumber(digits: 4...4), Self.photographyYears.contains(year),
      rest.first?.isASCIIDigit != true
    else { return nil }
    var fields: [Int] = []
    for separators in [":-/.", ":-/.", " T", ":.", ":."] {
      guard let next = rest.first, separators.utf8.contains(next),
        rest.dropFirst().first?.isASCIIDigit == true
      else { break }
      rest.removeFirst()
      fields.append(rest.takeNumber(digits: 1...2) ?? 0)
    }
    fields += repeatElement(0, count: 5 - fields.count)
    var millisecond = 0
    if rest.first == UInt8(ascii: ".") || rest.first == UInt8(ascii: ",") {
      let fraction: ArraySlice<UInt8> = rest.dropFirst().prefix(while: \.isASCIIDigit)
      rest = rest.dropFirst(1 + fraction.count)
      var thousandths: ArraySlice<UInt8> = fraction + "000".utf8
      millisecond = thousandths.takeNumber(digits: 3...3) ?? 0
    }
    // People who date old prints write an unknown month or day as zero.
    guard
      let time = LocalTime(
        year: year, month: max(fields[0], 1), day: max(fields[1], 1),
        hour: fields[2] == 24 ? 0 : fields[2], minute: fields[3], second: fields[4],
        millisecond: millisecond), time.isOnCalendar
    else { return nil }
    self.init(time, offsetMinutes: Self.offsetMinutes(in: rest))
  }

  /// A video's. There `Z` says nothing of where the camera was.
  init?(containerText text: String) {
    guard let date = ShotDate(text: text), !Self.unsetTimes.contains(date.local) else { return nil }
    self = text.hasSuffix("Z") ? ShotDate(utc: date.local) : date
  }

  /// When it was taken, or else digitized. The plain date field is left alone: it tells when a
  /// program last saved the file.
  init?(_ exif: EXIF) {
    let offsets: [(date: EXIF.Tag, offset: EXIF.Tag)] = [
      (.dateTaken, .offsetTaken), (.dateDigitized, .offsetDigitized), (.dateSaved, .offsetSaved),
    ]
    let choices: [(EXIF.Tag, EXIF.Tag)] = [
      (.dateTaken, .fractionTaken), (.dateDigitized, .fractionDigitized),
    ]
    for (tag, fraction) in choices {
      guard let text = exif.text(tag), let plain = ShotDate(text: text),
        !Self.unsetTimes.contains(plain.local)
      else { continue }
      let exact: ShotDate? = exif.text(fraction).flatMap {
        text.utf8.count == 19 ? ShotDate(text: "\(text).\($0)") : nil
      }
      // Another date's offset will do, unless that date is another moment.
      let offset: Int? = offsets.lazy.compactMap { other in
        exif.text(other.offset).flatMap {
          exif.text(other.date) ?? text == text ? Self.offsetMinutes(in: ArraySlice($0.utf8)) : nil
        }
      }.first
      self.init((exact ?? plain).local, offsetMinutes: offset ?? plain.offsetMinutes)
      return
    }
    return nil
  }

  /// Reads `Z`, `+01`, `+0100` or `+01:00`.
  private static func offsetMinutes(in text: ArraySlice<UInt8>) -> Int? {
    var rest: ArraySlice<UInt8> = text.drop { $0 == UInt8(ascii: " ") }
    let sign: UInt8? = rest.popFirst()
    if sign == UInt8(ascii: "Z") { return 0 }
    guard sign == UInt8(ascii: "+") || sign == UInt8(ascii: "-"),
      let hours = rest.takeNumber(digits: 1...2)
    else { return nil }
    if rest.first == UInt8(ascii: ":") { rest.removeFirst() }
    let minutes: Int = hours * 60 + (rest.takeNumber(digits: 2...2) ?? 0)
    return sign == UInt8(ascii: "-") ? -minutes : minutes
  }
}

extension ArraySlice<UInt8> {
  /// Removes as many leading digits as it may, and gives their value. With too few, it removes none.
  mutating func takeNumber(digits: ClosedRange<Int>) -> Int? {
    let run: ArraySlice<UInt8> = prefix(digits.upperBound).prefix(while: \.isASCIIDigit)
    guard digits.contains(run.count) else { return nil }
    self = dropFirst(run.count)
    return run.reduce(0) { $0 * 10 + Int($1 & 15) }
  }
}
