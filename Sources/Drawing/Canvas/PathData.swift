extension Outline: ExpressibleByStringLiteral {
  package init(stringLiteral pathData: String) { self.init(pathData: pathData) }

  /// Reads SVG path data with the absolute commands M, L, C, Q and Z, and plain decimal numbers.
  /// As in SVG, a command repeats while numbers follow, and an error ends the path there.
  package init(pathData: String) {
    self.init()
    var reader = PathDataReader(rest: Array(pathData.utf8)[...])
    var command: Unicode.Scalar = " "
    var start: Vertex = .zero
    var pen: Vertex = .zero
    while true {
      command = reader.command() ?? command
      switch command {
      case "M":
        guard let points = reader.points(1) else { return }
        (start, pen, command) = (points[0], points[0], "L")
        segments.append(.move(pen))
      case "L":
        guard let points = reader.points(1) else { return }
        pen = points[0]
        segments.append(.line(pen))
      case "Q":
        guard let points = reader.points(2) else { return }
        let pull: Vertex = points[0] * 2
        segments.append(.curve((pen + pull) / 3, (points[1] + pull) / 3, points[1]))
        pen = points[1]
      case "C":
        guard let points = reader.points(3) else { return }
        pen = points[2]
        segments.append(.curve(points[0], points[1], pen))
      case "Z":
        (pen, command) = (start, " ")
        segments.append(.close)
      default:
        return
      }
    }
  }
}

private struct PathDataReader {
  var rest: ArraySlice<UInt8>

  mutating func command() -> Unicode.Scalar? {
    skipSeparators()
    guard let letter = rest.first, letter >= UInt8(ascii: "A") else { return nil }
    rest.removeFirst()
    return Unicode.Scalar(letter)
  }

  mutating func points(_ count: Int) -> [Vertex]? {
    var points: [Vertex] = []
    for _ in 0..<count {
      guard let x = number(), let y = number() else { return nil }
      points.append(Vertex(x, y))
    }
    return points
  }

  private mutating func number() -> Double? {
    skipSeparators()
    let sign: Int = rest.first == UInt8(ascii: "-") ? 1 : 0
    let numerals: ClosedRange<UInt8> = UInt8(ascii: ".")...UInt8(ascii: "9")
    let length: Int = sign + rest.dropFirst(sign).prefix(while: numerals.contains).count
    defer { rest.removeFirst(length) }
    return Double(String(decoding: rest.prefix(length), as: UTF8.self))
  }

  private mutating func skipSeparators() {
    rest = rest.drop { $0 <= UInt8(ascii: " ") || $0 == UInt8(ascii: ",") }
  }
}
