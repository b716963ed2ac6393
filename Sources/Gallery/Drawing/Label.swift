import Layout

package struct TextStyle: Hashable, Sendable {
  package enum Weight: Sendable {
    case regular, semibold, bold
  }

  /// Points.
  package let size: Double
  package let weight: Weight

  static let title: TextStyle = TextStyle(size: 26, weight: .bold)
  static let heading: TextStyle = TextStyle(size: 20, weight: .bold)
  static let headline: TextStyle = TextStyle(size: 16, weight: .semibold)
  static let body: TextStyle = TextStyle(size: 16, weight: .regular)
  static let subhead: TextStyle = TextStyle(size: 14, weight: .regular)
  static let captionTitle: TextStyle = TextStyle(size: 14, weight: .bold)
  static let badge: TextStyle = TextStyle(size: 12, weight: .semibold)
  static let caption: TextStyle = TextStyle(size: 12, weight: .regular)
}

/// The size, in points, of a text in a style when it is wrapped to a width.
package typealias TextMeasure = (String, TextStyle, Double) -> Size

/// Text that is wrapped to its frame's width, and centred on its height.
package struct Label {
  package var text: String
  package var style: TextStyle
  package var color: Color
  package var frame: Rect
  package var isCentered: Bool
  /// 0 for no limit.
  package var maximumLines: Int
  /// A file's name is told apart by its end as much as by its start.
  package var keepsEnd: Bool

  init(
    _ text: String, _ style: TextStyle, _ color: Color, in frame: Rect,
    isCentered: Bool = false, maximumLines: Int = 1, keepsEnd: Bool = false
  ) {
    self.text = text
    self.style = style
    self.color = color
    self.frame = frame
    self.isCentered = isCentered
    self.maximumLines = maximumLines
    self.keepsEnd = keepsEnd
  }

  func onCapsule(_ ground: Color) -> [Drawable] {
    [.fill(Shape(capsule: frame), ground), .label(self)]
  }
}

extension String {
  /// Most are plainly short enough, which spares setting them for the measure's sake.
  func fits(_ width: Double, style: TextStyle, measure: TextMeasure) -> Bool {
    Double(utf8.count) * 0.75 * style.size < width || measure(self, style, 4000).width < width
  }
}

extension [String] {
  /// As one line, with dots between the parts.
  var dotted: String { joined(separator: " · ") }

  /// The last parts are left out whole where there is no room, rather than cut.
  func dotted(fitting width: Double, style: TextStyle, measure: TextMeasure) -> String {
    let line: String = dotted
    guard count > 1, !line.fits(width, style: style, measure: measure) else { return line }
    return Array(dropLast()).dotted(fitting: width, style: style, measure: measure)
  }
}
