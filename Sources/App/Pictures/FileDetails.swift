import Glibc

/// A file's date, for people to read.
enum FileDetails {
  /// The local day, such as 2025-11-20.
  static func date(secondsSince1970 seconds: Int) -> String? {
    var (moment, parts): (time_t, tm) = (seconds, tm())
    guard localtime_r(&moment, &parts) != nil else { return nil }
    func twoDigits(_ number: Int32) -> String { number < 10 ? "0\(number)" : "\(number)" }
    return "\(Int(parts.tm_year) + 1900)-\(twoDigits(parts.tm_mon + 1))-\(twoDigits(parts.tm_mday))"
  }
}
