import Layout
import Model

@testable import Gallery

extension Gallery {
  /// The share of the window below the header that shows neither a picture nor a month's title.
  /// Where one layer fades over another, each counts as much as it shows.
  var bareShare: Double {
    func bare(_ drawables: [Drawable]) -> Double {
      var (frames, layers) = ([Rect](), [(opacity: Double, bare: Double)]())
      func gather(_ drawable: Drawable) {
        switch drawable {
        // The hairlines between cells aren't bare.
        case .picture(let layer): frames.append(layer.shape.frame.inset(by: -2))
        case .band(_, let frame): frames.append(frame.inset(by: -2))
        case .fill(let shape, let color) where color == theme.bar: frames.append(shape.frame)
        case .layer(_, let opacity, let content): layers.append((opacity, bare(content)))
        case .group(_, let size, _, let content) where size == viewport.size:
          content.forEach(gather)
        default: break
        }
      }
      drawables.forEach(gather)
      let (width, height) = (viewport.size.width, viewport.size.height - 56)
      var missed = 0
      for y in (0..<24).map({ 56 + (Double($0) + 0.5) * height / 24 }) {
        let row = frames.filter { $0.y <= y && y < $0.maxY }
        let xs = (0..<32).map { (Double($0) + 0.5) * width / 32 }
        missed += xs.count { x in !row.contains { $0.x <= x && x < $0.maxX } }
      }
      return layers.reduce(Double(missed) / 768) { $0 + ($1.bare - $0) * $1.opacity }
    }
    return bare(scene.drawables)
  }

  /// The most square points that any two pictures of the grid share.
  var worstOverlap: Double {
    let frames = layers.compactMap { $0.shape.frame.inset(by: 1.5).intersection(viewport.frame) }
    return frames.indices.flatMap { first in
      frames[..<first].compactMap { $0.intersection(frames[first]) }.map { $0.width * $0.height }
    }.max() ?? 0
  }
}

extension Snapshot {
  /// Puts it in date order, with months of about `length` pictures.
  mutating func addMonths(length: Int) {
    var start = 0
    while start < count {
      let number = sections.count
      sections.append(.init(start: start, title: "Month \(number)", year: 2000 + number / 12))
      start += length / 2 + number * 37 % length + 1
    }
    query.order = .date
  }
}
