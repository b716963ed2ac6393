/// Wraps clusters into lines, and puts an ellipsis in the last line when some are left over.
///
/// Kerning and joining make a line's width differ from the sum of its parts, so it measures whole
/// candidate lines, and keeps their number low by starting from the length of the line before.
struct LineBreaker {
  let clusters: [Cluster]
  let spec: TextSpec
  /// The face that draws the ellipsis.
  let mainFace: FontFace
  /// The width of a line, in pixels.
  let measure: ([Cluster]) -> Int

  func lines() -> [[Cluster]] {
    var lines: [[Cluster]] = []
    var start = 0
    var paragraphEnd: Int = -1
    // A Latin letter is about half an em wide.
    var fittingCount: Int = 2 * spec.maximumWidth / spec.pixelSize
    while start < clusters.count {
      if start > paragraphEnd {
        paragraphEnd = clusters[start...].firstIndex(where: \.endsParagraph) ?? clusters.count
      }
      let available: Int = paragraphEnd - start
      let count: Int = longestFit(upTo: available, guess: fittingCount) {
        trimmed(start..<start + $0)
      }
      if count < available { fittingCount = count }
      let end: Int = count < available ? breakPosition(from: start, fitting: count) : paragraphEnd
      let next: Int = end == paragraphEnd ? end + 1 : end
      if lines.count + 1 == spec.maximumLines, next < clusters.count || count < available {
        return lines + [truncatedLine(start..<paragraphEnd, guess: count)]
      }
      lines.append(trimmed(start..<end))
      start = next
    }
    return lines
  }

  /// The last allowed break that fits. A word too long for a line is cut where the line is full.
  private func breakPosition(from start: Int, fitting count: Int) -> Int {
    stride(from: start + count, to: start, by: -1).first {
      BreakRules.allowsBreak(between: clusters[$0 - 1].character, and: clusters[$0].character)
    } ?? start + max(count, 1)
  }

  private func truncatedLine(_ paragraph: Range<Int>, guess: Int) -> [Cluster] {
    let start: Int = paragraph.lowerBound
    let keepsEnd: Bool = spec.truncation == .middle
    func line(keeping count: Int) -> [Cluster] {
      let endCount: Int = keepsEnd ? count / 2 : 0
      let head: [Cluster] = trimmed(start..<start + count - endCount)
      let tail: [Cluster] = Array(clusters.suffix(endCount).drop(while: \.isSpace))
      let isRightToLeft: Bool = clusters[start].isInRightToLeftParagraph
      let paragraphLevel: Int8 = isRightToLeft ? 1 : 0
      let ellipsis = Cluster(
        character: "…", face: mainFace, script: .latin,
        level: min(head.last?.level ?? paragraphLevel, tail.first?.level ?? paragraphLevel),
        isInRightToLeftParagraph: isRightToLeft)
      return head + [ellipsis] + tail
    }
    let available: Int = keepsEnd ? clusters.count - start - 1 : paragraph.count
    let best: [Cluster] = line(keeping: longestFit(upTo: available, guess: guess, line: line))
    return measure(best) <= spec.maximumWidth ? best : []
  }

  private func trimmed(_ range: Range<Int>) -> [Cluster] {
    var end: Int = range.upperBound
    while end > range.lowerBound, clusters[end - 1].isSpace { end -= 1 }
    return Array(clusters[range.lowerBound..<end])
  }

  /// The largest count whose line fits, or 0: doubling steps away from the guess, then halving.
  private func longestFit(upTo limit: Int, guess: Int, line: (Int) -> [Cluster]) -> Int {
    var fitting = 0
    var tooMany: Int = limit + 1
    var probe: Int = min(max(guess, 1), limit)
    var step = 1
    while tooMany - fitting > 1 {
      if measure(line(probe)) <= spec.maximumWidth {
        fitting = probe
        probe = min(probe + step, limit)
      } else {
        tooMany = probe
        probe -= step
      }
      step *= 2
      if probe <= fitting || probe >= tooMany { probe = (fitting + tooMany) / 2 }
    }
    return fitting
  }
}
