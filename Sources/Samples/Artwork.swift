import Imaging
import Model

/// One built-in picture: a title, a shape and the code that draws it.
struct Artwork: Sendable {
  let title: String
  let size: PixelSize
  let draw: @Sendable (Stage) -> Void

  init(_ title: String, _ size: PixelSize, draw: @escaping @Sendable (Stage) -> Void) {
    self.title = title
    self.size = size
    self.draw = draw
  }

  var name: String { Artwork.name(for: title) }

  /// The title in lower case, with hyphens for spaces. It also seeds the drawing.
  static func name(for title: String) -> String {
    title.lowercased().split(separator: " ").joined(separator: "-")
  }

  var asset: Asset { Asset(.builtIn(name), title: title) }
}

extension PixelSize {
  static let landscape: PixelSize = PixelSize(width: 3000, height: 2000)
  static let portrait: PixelSize = PixelSize(width: 2000, height: 3000)
  static let classic: PixelSize = PixelSize(width: 3200, height: 2400)
  static let upright: PixelSize = PixelSize(width: 2400, height: 3200)
  static let wide: PixelSize = PixelSize(width: 3200, height: 1800)
  static let square: PixelSize = PixelSize(width: 2400, height: 2400)
  static let panorama: PixelSize = PixelSize(width: 5400, height: 1800)
}
