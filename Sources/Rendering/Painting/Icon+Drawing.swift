import Gallery
import Layout

extension Icon {
  /// Strokes in a square of 24 units.
  var drawing: (path: String, width: Double) {
    switch self {
    case .back: ("M 15 4 L 7 12 L 15 20", 2.3)
    case .forward: ("M 9 4 L 17 12 L 9 20", 2.3)
    case .close: ("M 5.5 5.5 L 18.5 18.5 M 18.5 5.5 L 5.5 18.5", 2.2)
    case .more: ("M 4.5 12 L 4.6 12 M 12 12 L 12.1 12 M 19.5 12 L 19.6 12", 3.6)
    case .search: (Self.circle(x: 10.5, y: 10.5, radius: 7) + " M 15.8 15.8 L 21 21", 2)
    case .sort: ("M 7 20 L 7 4 M 3 8 L 7 4 L 11 8 M 17 4 L 17 20 M 13 16 L 17 20 L 21 16", 2)
    case .check: ("M 4.5 13 L 9.8 18.2 L 19.5 6.5", 3.2)
    case .circle: (Self.circle(x: 12, y: 12, radius: 10.6), 1.7)
    case .play: ("M 7 4 L 20 12 L 7 20 Z", 2)
    // Lines so close that they fill the shape.
    case .resume: ("M 8 5 L 19 12 L 8 19 Z M 10 9 L 15 12 L 10 15 Z M 11 12 L 12 12", 3)
    case .pause: ("M 8 6 L 8 18 M 16 6 L 16 18", 4)
    case .sound: (Self.speaker + " M 15.5 9 Q 17.6 12 15.5 15 M 18.5 6 Q 23 12 18.5 18", 1.8)
    case .muted: (Self.speaker + " M 16 9.2 L 21.6 14.8 M 21.6 9.2 L 16 14.8", 1.8)
    case .live:
      (
        ([2.2, 6.2].map { Self.circle(x: 12, y: 12, radius: $0) }
          + Self.dots(count: 16, radius: 10.4)).joined(separator: " "), 1.8
      )
    case .star, .filledStar: (Self.starOutline, 1.7)
    case .heart, .filledHeart:
      (
        "M 12 20.5 C 6 16 2.5 12.6 2.5 8.7 C 2.5 3.4 9.6 2 12 7.2 C 14.4 2 21.5 3.4 21.5 8.7 C 21.5 12.6 18 16 12 20.5 Z",
        1.7
      )
    case .reject:
      (Self.circle(x: 12, y: 12, radius: 9.6) + " M 8.4 8.4 L 15.6 15.6 M 15.6 8.4 L 8.4 15.6", 1.7)
    case .rotate:
      (
        "M 3.5 11 L 14.5 11 L 14.5 21.5 L 3.5 21.5 Z M 21 13 L 21 11 Q 21 5 15 5 L 11 5 M 13.8 2 L 10.8 5 L 13.8 8",
        1.7
      )
    case .rotateRight:
      (
        "M 20.5 11 L 9.5 11 L 9.5 21.5 L 20.5 21.5 Z M 3 13 L 3 11 Q 3 5 9 5 L 13 5 M 10.2 2 L 13.2 5 L 10.2 8",
        1.7
      )
    case .turnLeft:
      (
        "M 4 4 L 4 9.5 L 9.5 9.5 M 4.4 9.2 C 8 1 20.5 3 20.5 12.2 C 20.5 21.5 8.5 23.5 4.8 16.2",
        1.8
      )
    case .turnRight:
      (
        "M 20 4 L 20 9.5 L 14.5 9.5 M 19.6 9.2 C 16 1 3.5 3 3.5 12.2 C 3.5 21.5 15.5 23.5 19.2 16.2",
        1.8
      )
    case .send:
      (
        "M 8 9.5 L 4.5 9.5 L 4.5 21.5 L 19.5 21.5 L 19.5 9.5 L 16 9.5 M 12 15 L 12 2 M 8.3 5.5 L 12 1.8 L 15.7 5.5",
        1.8
      )
    case .info: (Self.circle(x: 12, y: 12, radius: 10) + " M 12 11 L 12 17 M 12 7.2 L 12 7.4", 1.8)
    case .select:
      (Self.circle(x: 12, y: 12, radius: 10) + " M 7.6 12.4 L 10.8 15.6 L 16.4 8.8", 1.8)
    case .width:
      (
        "M 2.5 5 L 2.5 19 M 21.5 5 L 21.5 19 M 6 12 L 18 12 M 9 9 L 6 12 L 9 15 M 15 9 L 18 12 L 15 15",
        1.8
      )
    case .fullscreen:
      (
        "M 3.5 9 L 3.5 3.5 L 9 3.5 M 15 3.5 L 20.5 3.5 L 20.5 9 M 20.5 15 L 20.5 20.5 L 15 20.5 M 9 20.5 L 3.5 20.5 L 3.5 15",
        1.8
      )
    case .keys:
      (
        Self.circle(x: 12, y: 12, radius: 10)
          + " M 9 9.6 C 9 5.8 15.2 5.8 15 9.6 C 14.9 11.8 12 11.6 12 14 M 12 17.3 L 12 17.4", 1.8
      )
    case .link:
      (
        "M 8 4.5 L 5 4.5 L 5 21.5 L 19 21.5 L 19 4.5 L 16 4.5 M 8.5 2.5 L 15.5 2.5 L 15.5 6.5 L 8.5 6.5 Z M 9 12 L 15 12 M 9 16 L 13 16",
        1.8
      )
    case .run: ("M 4 6 L 10 12 L 4 18 M 13 18.5 L 21 18.5", 2)
    case .copy:
      ("M 8.5 8 L 20.5 8 L 20.5 21 L 8.5 21 Z M 5 16 L 3.5 16 L 3.5 3 L 15.5 3 L 15.5 4.5", 1.8)
    case .move:
      (Icon.folder.drawing.path + " M 8 13.7 L 15.5 13.7 M 13 11 L 15.7 13.7 L 13 16.4", 1.8)
    case .openWith:
      (
        "M 10 5 L 4 5 L 4 20 L 19 20 L 19 14 M 11 13 L 20.5 3.5 M 14.5 3.5 L 20.5 3.5 L 20.5 9.5",
        1.8
      )
    case .compare: ("M 2.5 5 L 10 5 L 10 19 L 2.5 19 Z M 14 5 L 21.5 5 L 21.5 19 L 14 19 Z", 1.8)
    case .swap: ("M 3 12 L 16 12 M 10.5 6.5 L 16 12 L 10.5 17.5 M 20.5 5.5 L 20.5 18.5", 2)
    case .up: ("M 12 20 L 12 4 M 5.5 10.5 L 12 4 L 18.5 10.5", 2)
    case .restore:
      ("M 8.5 4 L 3.5 9 L 8.5 14 M 3.5 9 L 15 9 Q 20.5 9 20.5 14.5 Q 20.5 20 15 20 L 9 20", 2)
    case .grid: (Self.boxes([(3, 3, 7.5), (13.5, 3, 7.5), (3, 13.5, 7.5), (13.5, 13.5, 7.5)]), 1.8)
    case .mosaic:
      (Self.boxes([(2, 3, 11.5), (16.5, 3, 5.5), (2, 13.5, 5.5), (10.5, 13.5, 11.5)]), 1.8)
    case .trash:
      (
        "M 3.5 6 L 20.5 6 M 9 6 L 9 4 Q 9 2.5 10.5 2.5 L 13.5 2.5 Q 15 2.5 15 4 L 15 6 "
          + "M 5.5 6 L 6.4 19.5 Q 6.6 21.5 8.5 21.5 L 15.5 21.5 Q 17.4 21.5 17.6 19.5 L 18.5 6 "
          + "M 10 10.5 L 10.2 17 M 14 10.5 L 13.8 17", 1.8
      )
    case .folder:
      (
        "M 2.5 7 Q 2.5 4.5 5 4.5 L 9 4.5 L 11.5 7.5 L 19 7.5 Q 21.5 7.5 21.5 10 L 21.5 17.5 "
          + "Q 21.5 20 19 20 L 5 20 Q 2.5 20 2.5 17.5 Z", 2
      )
    case .warning:
      (
        "M 10.3 4.2 Q 12 1.6 13.7 4.2 L 21.8 18.2 Q 23 21 20 21 L 4 21 Q 1 21 2.2 18.2 Z "
          + "M 12 9 L 12 13.6 M 12 17.1 L 12 17.2", 1.7
      )
    case .pictures:
      (
        "M 5 4 L 19 4 Q 22 4 22 7 L 22 17 Q 22 20 19 20 L 5 20 Q 2 20 2 17 L 2 7 Q 2 4 5 4 Z "
          + "M 2.4 17 L 8.5 11 L 13.5 16 L 16.5 13.2 L 21.6 17.6 M 16 8.6 L 16.1 8.6", 1.4
      )
    }
  }

  var isFilled: Bool { self == .filledStar || self == .filledHeart }

  private static var starOutline: String {
    let corners: [Point] = (0..<10).map {
      Point(x: 12, y: 12.8)
        + Point(x: 0, y: $0.isMultiple(of: 2) ? -10.2 : -4.7).rotated(by: Double($0) * .pi / 5)
    }
    return "M " + corners.map { "\($0.x) \($0.y)" }.joined(separator: " L ") + " Z"
  }

  private static let speaker: String = "M 3 9.5 L 7 9.5 L 12 5 L 12 19 L 7 14.5 L 3 14.5 Z"

  /// On a circle about the middle.
  private static func dots(count: Int, radius: Double) -> [String] {
    (0..<count).map {
      let dot: Point =
        Point(x: 12, y: 12)
        + Point(x: radius, y: 0).rotated(by: 2 * .pi * Double($0) / Double(count))
      return "M \(dot.x) \(dot.y) L \(dot.x + 0.01) \(dot.y)"
    }
  }

  /// Rectangles 7.5 units high.
  private static func boxes(_ boxes: [(x: Double, y: Double, width: Double)]) -> String {
    boxes.map { x, y, width in
      "M \(x) \(y) L \(x + width) \(y) L \(x + width) \(y + 7.5) L \(x) \(y + 7.5) Z"
    }.joined(separator: " ")
  }

  /// Four cubic curves, whose handles of 0.5523 stay within 0.03% of the circle.
  private static func circle(x: Double, y: Double, radius: Double) -> String {
    let quarters: [String] = (0..<4).map { (quarter: Int) -> String in
      let points: [Point] = [Point(x: 1, y: 0.5523), Point(x: 0.5523, y: 1), Point(x: 0, y: 1)]
        .map { Point(x: x, y: y) + $0.rotated(by: Double(quarter) * .pi / 2) * radius }
      return "C " + points.map { "\($0.x) \($0.y)" }.joined(separator: " ")
    }
    return "M \(x + radius) \(y) \(quarters.joined(separator: " ")) Z"
  }
}
