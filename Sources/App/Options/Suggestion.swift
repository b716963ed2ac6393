import Gallery

extension String {
  /// The word that this is most likely a slip for, if any is near enough.
  func nearest(among words: [String]) -> String? {
    if count > 2, let longer = words.first(where: { $0.hasPrefix(self) }) { return longer }
    return words.map { (word: $0, distance: editDistance(to: $0)) }
      .filter { $0.distance <= Swift.max(2, $0.word.count / 3) && 2 * $0.distance <= count }
      .min { $0.distance < $1.distance }?.word
  }

  /// How many characters must be added, dropped or changed.
  private func editDistance(to other: String) -> Int {
    var row: [Int] = Array(0...other.count)
    for mine in self {
      var next: [Int] = [row[0] + 1]
      for (place, theirs) in other.enumerated() {
        next.append(
          Swift.min(row[place] + (mine == theirs ? 0 : 1), row[place + 1] + 1, next[place] + 1))
      }
      row = next
    }
    return row[other.count]
  }
}

extension Failure {
  static func unknownKey(_ name: String) -> Failure {
    let parts: [String] = name.lowercased().split(whereSeparator: "+-".contains).map(String.init)
    let mended: [String] = parts.enumerated().map { place, part in
      let names: [String] = place < parts.count - 1 ? ["ctrl", "shift", "alt"] : KeyChord.names
      return part == "control"
        ? "ctrl" : names.contains(part) ? part : part.nearest(among: names) ?? part
    }
    let nearest: String = mended.joined(separator: "+")
    let hint: String =
      name.hasSuffix("+") || KeyChord(name: nearest) == nil ? "" : " (did you mean \(nearest)?)"
    return .misuse("unknown key '\(name.prefix(40))'\(hint)")
  }

  static func unknownCommand(_ name: String) -> Failure {
    let nearest: String? = name.nearest(among: Command.allCases.map(\.rawValue))
    let hint: String = nearest.map { "did you mean \($0)?" } ?? "see --help"
    return .misuse("no command is named '\(name.prefix(40))' (\(hint))")
  }
}
