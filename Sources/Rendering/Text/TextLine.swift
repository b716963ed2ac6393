/// A stretch of text with one face, script and direction, which can be shaped in one go.
struct TextRun: Hashable {
  var text: String
  var face: FontFace
  var script: WritingSystem
  var isRightToLeft: Bool
}

/// One line of set text, ready to draw.
struct TextLine: Equatable {
  /// All that decides a line's pixels. Lines that look alike share a bitmap, wherever they sit.
  struct Appearance: Hashable {
    /// From left to right.
    var runs: [TextRun]
    var pixelSize: Int
    var color: UInt32
    var width: Int

    /// Runs every frame, so it leaves out the faces and avoids String's normalising hash.
    func hash(into hasher: inout Hasher) {
      hasher.combine(pixelSize)
      hasher.combine(color)
      for run in runs { ExactText(run.text).hash(into: &hasher) }
    }

    static func == (left: Appearance, right: Appearance) -> Bool {
      left.pixelSize == right.pixelSize && left.color == right.color && left.width == right.width
        && left.runs == right.runs
        && zip(left.runs, right.runs).allSatisfy { ExactText($0.text) == ExactText($1.text) }
    }
  }

  /// The characters in reading order, with any ellipsis.
  var text: String
  /// Pixels from the left of the spec's `maximumWidth` to the left of the line.
  var x: Int
  var appearance: Appearance

  /// In pixels.
  var width: Int { appearance.width }
}
