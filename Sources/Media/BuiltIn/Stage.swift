import Glibc

/// A canvas and a source of chance for one drawing, which is 1000 units high at any scale.
///
/// A drawing never learns its scale or its tile, so it makes the same choices in all of them.
final class Stage {
  static let height: Double = 1000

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

/// A smooth random curve, with about one rise or fall for each unit of its argument.
struct Noise {
  let seed: UInt64

  /// Scatters consecutive keys evenly over 0..<1, by the SplitMix64 mixer.
  static func hash(_ key: UInt64) -> Double {
    var bits: UInt64 = key &* 0x9E37_79B9_7F4A_7C15
    bits = (bits ^ (bits >> 30)) &* 0xBF58_476D_1CE4_E5B9
    bits = (bits ^ (bits >> 27)) &* 0x94D0_49BB_1331_11EB
    return Double(bits >> 11) * 0x1p-53
  }

  /// Rolling, from -1 to 1.
  func smooth(_ x: Double) -> Double {
    let part: Double = x - floor(x)
    let eased: Double = part * part * (3 - 2 * part)
    return angular(floor(x) + eased)
  }

  /// Craggy, from about -1 to 1: each octave adds detail at half the size.
  func rough(_ x: Double, octaves: Int = 6) -> Double {
    var sum: Double = 0
    var position: Double = x
    var weight: Double = 0.7
    for _ in 0..<octaves {
      sum += angular(position) * weight
      position = position * 2.13 + 17.3
      weight *= 0.47
    }
    return sum
  }

  private func angular(_ x: Double) -> Double {
    let key: UInt64 = seed &+ UInt64(truncatingIfNeeded: Int(floor(x)))
    let left: Double = Noise.hash(key)
    let rise: Double = (Noise.hash(key &+ 1) - left) * (x - floor(x))
    return (left + rise) * 2 - 1
  }
}

/// Calls `body` with `count` evenly spaced shares from 0 to 1.
func sweep(_ count: Int, _ body: (Double) -> Void) {
  for index: Int in 0..<count { body(Double(index) / Double(max(count - 1, 1))) }
}

func mix(_ start: Double, _ end: Double, _ share: Double) -> Double {
  start + (end - start) * share
}
