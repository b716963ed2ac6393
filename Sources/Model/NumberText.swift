extension Int {
  /// "1,200", as the locale writes it.
  package var grouped: String { self < 1000 ? String(self) : Wording.current.grouped(self) }

  /// "1 picture" or "1,200 pictures".
  package func counting(_ noun: String) -> String { "\(grouped) \(noun)\(self == 1 ? "" : "s")" }

  /// "4.2 MB". In powers of 1000, as file managers show it.
  package var byteCountText: String {
    if self < 1000 { return counting("byte") }
    if self < 999_500 { return "\((self + 500) / 1000) kB" }
    let isMega: Bool = self < 999_950_000
    return (Double(self) / (isMega ? 1e6 : 1e9)).tenthsText + (isMega ? " MB" : " GB")
  }
}

extension Double {
  /// Whole seconds, as "0:07" or "1:02:03".
  package var clockText: String {
    let seconds = Int(max(0, self) + 1e-6)
    func pad(_ number: Int) -> Substring { String(number % 60 + 100).dropFirst() }
    let start: String =
      seconds < 3600 ? "\(seconds / 60)" : "\(seconds / 3600):\(pad(seconds / 60))"
    return "\(start):\(pad(seconds))"
  }

  /// The same for a clip's length, which is rounded, and never to nothing.
  package var durationText: String { max(1, rounded()).clockText }

  /// To one decimal place, which is left out when it is zero.
  package var tenthsText: String {
    let tenths = Int((self * 10).rounded())
    return "\(tenths / 10)"
      + (tenths % 10 == 0 ? "" : "\(Wording.current.decimalPoint)\(tenths % 10)")
  }
}
