extension String {
  /// The word that this is most likely a slip for, if any is near enough.
  func nearest(among words: [String]) -> String? {
    if count > 2, let longer = words.first(where: { $0.hasPrefix(self) }) { return longer }
    return words.map { (word: $0, distance: editDistance(to: $0)) }
      .filter { $0.distance <= Swift.max(2, $0.word.count / 3) && $0.distance < count }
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
