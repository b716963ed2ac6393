import Posix

/// What a file's first bytes say it is. Servers label files wrongly too often to go by the label.
package enum BodyKind {
  case json, webPage, other

  /// Bytes needed to tell.
  package static let headLength: Int = 512
  private static let pageOpenings: [String] = ["<!doctype html", "<html", "<head", "<body"]

  /// `isLabelledHTML` settles only the case of markup that is neither a whole page nor a drawing.
  package init(head: [UInt8], isLabelledHTML: Bool = false) {
    let text: [UInt8] = head.prefix(Self.headLength)
      .dropFirst(head.byteOrderMarkLength)
      .drop { " \t\r\n".utf8.contains($0) }.map(\.asciiLowercased)
    if text.first == UInt8(ascii: "{") || text.first == UInt8(ascii: "[") {
      self = .json
    } else if Self.pageOpenings.contains(where: { text.starts(with: $0.utf8) }) {
      self = .webPage
    } else {
      let isMarkup: Bool = text.first == UInt8(ascii: "<")
      let isDrawing: Bool = text.indices.contains { text[$0...].starts(with: "<svg".utf8) }
      self = isLabelledHTML && isMarkup && !isDrawing ? .webPage : .other
    }
  }
}
