package enum Appearance: String, CaseIterable, Sendable {
  case dark, light
}

package struct Color: Hashable, Sendable {
  /// sRGB, as 0xRRGGBB.
  package var rgb: UInt32
  package var alpha: Double

  package init(_ rgb: UInt32, alpha: Double = 1) {
    self.rgb = rgb
    self.alpha = alpha
  }

  static let black: Color = Color(0x000000)
  static let white: Color = Color(0xFFFFFF)

  package func opacity(_ opacity: Double) -> Color { Color(rgb, alpha: alpha * opacity) }
}

struct Theme {
  var ground: Color
  /// Behind the open picture.
  var backdrop: Color
  /// A page with text.
  var page: Color
  /// Menus, panels and notices.
  var sheet: Color
  /// Cards, and cells that have no picture.
  var surface: Color
  /// What stands in for a picture on a card.
  var well: Color
  var text: Color
  var secondaryText: Color
  var accent: Color
  /// For what destroys.
  let danger: Color = Color(0xD92D20)
  /// The same as ink.
  var warning: Color
  let star: Color = Color(0xF2A900)
  /// The viewer's bars.
  var bar: Color
  /// The line around a picture that is as pale as the ground. Nil where there is none.
  var pictureEdge: Color?

  /// Between a bar and the pictures, and between the groups of a menu.
  var rule: Color { text.opacity(0.14) }

  static let dark: Theme = Theme(
    ground: Color(0x0A0A0C), backdrop: .black, page: Color(0x161618), sheet: Color(0x222226),
    surface: Color(0x1C1C1F),
    well: Color(0x2B2B30),
    text: Color(0xF5F5F7), secondaryText: Color(0xA0A0A8), accent: Color(0x0A84FF),
    warning: Color(0xFF5A4E), bar: Color(0x141417))

  static let light: Theme = Theme(
    ground: .white, backdrop: .white, page: .white, sheet: .white, surface: Color(0xF0F0F4),
    well: Color(0xDEDEE4),
    text: Color(0x131316), secondaryText: Color(0x66666E), accent: Color(0x006FE6),
    warning: Color(0xCC2418), bar: Color(0xF7F7F9), pictureEdge: Color(0xC8C8CE))
}
