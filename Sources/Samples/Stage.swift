import Drawing
import Glibc
import Imaging

/// A canvas and a source of chance for one drawing, which is 1000 units high at any scale.
///
/// A drawing never learns its scale or its tile, so it makes the same choices in all of them.
final class Stage {
  static let height: Double = 1000
  /// Turning by this many radians each time spreads things evenly, as in a sunflower.
  static let goldenAngle: Double = 2.399_963

  let canvas: Canvas
  let width: Double
  private var state: UInt64

  init(_ canvas: Canvas, size: PixelSize, seed: String) {
    self.canvas = canvas
    width = Stage.height * Double(size.width) / Double(size.height)
    state = seed.utf8.reduce(0) { $0 &* 131 &+ UInt64($1) }
  }

  /// The point `x` units right of the centre line. The grid crops to the centre.
  func at(_ x: Double, _ y: Double) -> Vertex { Vertex(width / 2 + x, y) }

  func random(_ low: Double = 0, _ high: Double = 1) -> Double {
    state &+= 1
    return low + (high - low) * Noise.hash(state)
  }

  func pick<Element>(_ choices: [Element]) -> Element {
    choices[Int(random(0, Double(choices.count)))]
  }

  /// A point anywhere across the picture, between two heights.
  func anywhere(_ top: Double = 0, _ bottom: Double = Stage.height) -> Vertex {
    Vertex(random(0, width), random(top, bottom))
  }

  /// A point chosen evenly from a disc.
  func near(_ center: Vertex, _ radius: Double) -> Vertex {
    center + .polar(radius * sqrt(random()), random(0, 2 * .pi))
  }

  func noise() -> Noise { Noise(seed: UInt64(random(0, 1e15))) }

  /// A rounded shape whose radius strays by the share `wobble`.
  func blob(_ center: Vertex, _ radius: Double, wobble: Double, lobes: Int = 8) -> Outline {
    let points: [Vertex] = (0..<lobes).map { (index: Int) -> Vertex in
      let angle: Double = 2 * .pi * Double(index) / Double(lobes)
      return center + .polar(radius * (1 + random(-wobble, wobble)), angle)
    }
    return .spline(points, closed: true)
  }

  /// Draws `body`, and then again with the same choices, upside down below the line `y`.
  func mirrored(about y: Double, _ body: () -> Void) {
    let start: UInt64 = state
    for direction: Double in [1, -1] {
      state = start
      canvas.placed(at: Vertex(0, y)) {
        canvas.scale(x: 1, y: direction)
        canvas.translate(x: 0, y: -y)
        // The two halves overlap, so that no pixel on the line is left partly clear.
        canvas.clipped(to: .box(0, -y, width, 2 * y + (direction > 0 ? y : 0)), body)
      }
    }
  }
}

/// Calls `body` with `count` evenly spaced shares from 0 to 1.
func sweep(_ count: Int, _ body: (Double) -> Void) {
  for index in 0..<count { body(Double(index) / Double(max(count - 1, 1))) }
}

func mix(_ start: Double, _ end: Double, _ share: Double) -> Double {
  start + (end - start) * share
}
