/// One character as a reader sees it, with all that is needed to break and shape around it.
struct Cluster {
  var character: Character
  var face: FontFace
  var script: WritingSystem
  /// The bidirectional embedding level.
  var level: Int8 = 0
  var isInRightToLeftParagraph: Bool = false
  /// True for a newline, whose `character` is a space.
  var endsParagraph: Bool = false

  var isSpace: Bool { character.unicodeScalars.first == " " }
}

extension [Cluster] {
  /// The runs that draw these clusters as one line, from left to right.
  var runs: [TextRun] {
    var pieces: [(piece: TextRun, level: Int8)] = []
    var previous: Cluster?
    for cluster in self {
      if let previous, previous.face === cluster.face, previous.level == cluster.level,
        previous.script == cluster.script
      {
        pieces[pieces.count - 1].piece.text.append(cluster.character)
      } else {
        let run = TextRun(
          text: String(cluster.character), face: cluster.face, script: cluster.script,
          isRightToLeft: !cluster.level.isMultiple(of: 2))
        pieces.append((run, cluster.level))
      }
      previous = cluster
    }
    return BidiLevels.visualOrder(of: pieces)
  }
}
