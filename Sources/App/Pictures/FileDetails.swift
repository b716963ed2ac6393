import Glibc

/// A file's size and date, for people to read.
enum FileDetails {
  /// In powers of 1000, as file managers show it.
  static func size(byteCount: Int) -> String {
    if byteCount < 1000 { return "\(byteCount) bytes" }
    if byteCount < 999_500 { return "\((byteCount + 500) / 1000) kB" }
    let (unit, name): (Int, String) =
      byteCount < 999_950_000 ? (1_000_000, "MB") : (1_000_000_000, "GB")
    let tenths: Int = (byteCount + unit / 20) / (unit / 10)
    return "\(tenths / 10).\(tenths % 10) \(name)"
  }

  /// The local day, such as 2025-11-20.
  static func date(secondsSince1970 seconds: Int) -> String? {
    var (moment, parts): (time_t, tm) = (seconds, tm())
    guard localtime_r(&moment, &parts) != nil else { return nil }
    func twoDigits(_ number: Int32) -> String { number < 10 ? "0\(number)" : "\(number)" }
    return "\(Int(parts.tm_year) + 1900)-\(twoDigits(parts.tm_mon + 1))-\(twoDigits(parts.tm_mday))"
  }
}
