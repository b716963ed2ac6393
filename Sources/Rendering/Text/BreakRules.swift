/// Where a line may end: the parts of Unicode's line breaking rules that captions need.
enum BreakRules {
  private static let breaksAfter: Set<Unicode.Scalar> = Set(
    " -/_‐–—\u{200B}\u{3000}".unicodeScalars)
  private static let neverStartsLine: Set<Unicode.Scalar> = Set(
    " ,.;:!?)]}%’”…、。，．：；！？）］｝〉》」』】〕・ー々ゝゞヽヾぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮ"
      .unicodeScalars)
  private static let neverEndsLine: Set<Unicode.Scalar> = Set("([{‘“（［｛〈《「『【〔".unicodeScalars)

  static func allowsBreak(between first: Character, and second: Character) -> Bool {
    guard let before = first.unicodeScalars.first,
      let after = second.unicodeScalars.first
    else { return false }
    if before == " " { return after != " " }
    if neverStartsLine.contains(after) || neverEndsLine.contains(before) { return false }
    return breaksAfter.contains(before) || standsAlone(before) || standsAlone(after)
  }

  /// Ideographs, kana and emoji are written without spaces, and a line may end beside any.
  private static func standsAlone(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x2E80...0x9FFF, 0xF900...0xFAFF, 0xFF00...0xFF9F, 0x1F000...0x3FFFF: true
    default: false
    }
  }
}
