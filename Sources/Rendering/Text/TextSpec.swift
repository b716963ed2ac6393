enum FontWeight: Hashable, CaseIterable {
  case regular, semibold, bold
}

/// Where each line sits across the width. Leading is the right for a right-to-left paragraph.
enum TextAlignment: Hashable {
  case leading, center
}

/// Where the ellipsis goes in the last line, when the text doesn't fit.
enum Truncation: Hashable {
  case tail
  /// Keeps the end, where a file name has its number and extension.
  case middle
}

/// A text and how to set it. Every length is in pixels.
struct TextSpec: Hashable {
  var text: String
  /// The height of the em.
  var pixelSize: Int
  var weight: FontWeight = .regular
  /// `0xRRGGBB`.
  var color: UInt32
  var maximumWidth: Int
  /// 0 is unlimited.
  var maximumLines: Int = 1
  var alignment: TextAlignment = .leading
  var truncation: Truncation = .tail
}
