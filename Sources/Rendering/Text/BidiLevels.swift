import CFriBidi

/// The Unicode bidirectional algorithm for one paragraph. Odd levels run from right to left.
struct BidiLevels {
  private static let firstRightToLeftScalar: UInt32 = 0x0590

  /// One for each scalar.
  private(set) var levels: [Int8]
  private(set) var isRightToLeft: Bool = false

  init(scalars: [UInt32]) {
    levels = Array(repeating: 0, count: scalars.count)
    guard scalars.contains(where: { $0 >= Self.firstRightToLeftScalar }) else { return }
    let count = FriBidiStrIndex(scalars.count)
    var types: [FriBidiCharType] = Array(repeating: FriBidiCharType(0), count: scalars.count)
    var brackets: [FriBidiBracketType] = Array(repeating: 0, count: scalars.count)
    var direction: FriBidiParType = fribidi_paragraph_from_text
    fribidi_get_bidi_types(scalars, count, &types)
    fribidi_get_bracket_types(scalars, count, types, &brackets)
    guard fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, &levels) != 0
    else { return }
    isRightToLeft = direction == fribidi_paragraph_right_to_left
  }

  /// Puts the pieces of a line in order from left to right (the algorithm's rule L2).
  static func visualOrder<Piece>(of pieces: [(piece: Piece, level: Int8)]) -> [Piece] {
    var ordered: [(piece: Piece, level: Int8)] = pieces
    for level: Int8 in stride(from: pieces.map(\.level).max() ?? 0, to: 0, by: -1) {
      var start = 0
      while start < ordered.count {
        let end: Int = ordered[start...].firstIndex { $0.level < level } ?? ordered.count
        ordered[start..<end].reverse()
        start = end + 1
      }
    }
    return ordered.map(\.piece)
  }
}
