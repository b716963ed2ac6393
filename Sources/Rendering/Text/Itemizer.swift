/// Turns any string into clusters that are safe to shape, each with its face, script and level.
struct Itemizer {
  /// Text beyond this many scalars is replaced by an ellipsis, which bounds the time to set it.
  static let maximumScalarCount: Int = 20_000
  /// The longest real clusters, emoji of couples with skin tones, have ten.
  private static let maximumScalarsInCluster: Int = 16
  /// More than fit in an em of even the narrowest letters, or of letters with their marks.
  private static let scalarsPerEm: Int = 12

  let catalog: FontCatalog
  let mainFace: FontFace

  func clusters(of spec: TextSpec) -> [Cluster] {
    var clusters: [Cluster] = []
    var face: FontFace = mainFace
    var script: WritingSystem = .latin
    for original in Self.shortened(spec) {
      let character: Character = Self.drawable(original)
      face =
        character.isASCII
        ? mainFace : catalog.face(for: character, weight: spec.weight, previous: face) ?? mainFace
      script = character.unicodeScalars.first.flatMap(WritingSystem.of) ?? script
      clusters.append(
        Cluster(
          character: character, face: face, script: script,
          endsParagraph: spec.maximumLines != 1 && original.isNewline))
    }
    var start = 0
    while start < clusters.count {
      let last: Int = clusters[start...].firstIndex(where: \.endsParagraph) ?? clusters.count - 1
      Self.resolveDirections(of: &clusters, in: start...last)
      start = last + 1
    }
    return clusters
  }

  /// The text without the part that couldn't be shown in any case.
  private static func shortened(_ spec: TextSpec) -> String {
    let scalarsPerLine: Int = (spec.maximumWidth / spec.pixelSize + 4) * scalarsPerEm
    let lineCount: Int = spec.maximumLines > 0 ? spec.maximumLines : .max
    let limit: Int = min(min(lineCount, maximumScalarCount) * scalarsPerLine, maximumScalarCount)
    let scalars: String.UnicodeScalarView = spec.text.unicodeScalars
    guard !scalars.dropFirst(limit + scalarsPerLine).isEmpty else { return spec.text }
    let end: String = spec.truncation == .middle ? String(scalars.suffix(scalarsPerLine)) : ""
    return String(scalars.prefix(limit)) + "…" + end
  }

  private static func drawable(_ character: Character) -> Character {
    let scalars: Character.UnicodeScalarView = character.unicodeScalars
    guard let base = scalars.first, base.properties.generalCategory != .control,
      !character.isNewline
    else { return " " }
    // A direction override could make a file's name read as another.
    if base == "\u{202D}" || base == "\u{202E}" { return " " }
    // SDL_ttf drops byte order marks, and fails on a string that is left empty.
    if base == "\u{FEFF}" { return "\u{2060}" }
    guard scalars.count > maximumScalarsInCluster else { return character }
    return String(scalars.prefix(maximumScalarsInCluster)).first ?? " "
  }

  private static func resolveDirections(of clusters: inout [Cluster], in range: ClosedRange<Int>) {
    var scalars: [UInt32] = []
    for index in range {
      for scalar in clusters[index].character.unicodeScalars {
        scalars.append(scalar.value)
      }
    }
    let bidi = BidiLevels(scalars: scalars)
    var offset = 0
    for index in range {
      clusters[index].level = bidi.levels[offset]
      clusters[index].isInRightToLeftParagraph = bidi.isRightToLeft
      offset += clusters[index].character.unicodeScalars.count
    }
  }
}
