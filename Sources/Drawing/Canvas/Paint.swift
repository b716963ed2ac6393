/// A colour in sRGB, not premultiplied. A literal is an opaque `0xRRGGBB`.
package struct Ink: Equatable, Sendable, ExpressibleByIntegerLiteral {
  /// Red, green, blue and alpha, each from 0 to 1.
  package var channels: SIMD4<Double>

  package init(channels: SIMD4<Double>) { self.channels = channels }

  package init(integerLiteral hex: Int) {
    let bytes: SIMD4<Int> = SIMD4(hex >> 16, hex >> 8, hex, 255) & 255
    channels = SIMD4<Double>(bytes) / 255
  }

  package static let white: Ink = 0xFFFFFF

  package func opacity(_ factor: Double) -> Ink { Ink(channels: channels * SIMD4(1, 1, 1, factor)) }

  package func mixed(with other: Ink, _ share: Double) -> Ink {
    Ink(channels: channels + (other.channels - channels) * share)
  }
}

extension [Ink] {
  /// The colour at `share`, from 0 to 1, of a ramp through these evenly spaced colours.
  package func blend(at share: Double) -> Ink {
    let position: Double = Swift.min(Swift.max(share, 0), 1) * Double(count - 1)
    let lower = Int(position)
    return self[lower].mixed(with: self[Swift.min(lower + 1, count - 1)], position - Double(lower))
  }
}

/// What a shape is filled or stroked with: a colour, or a gradient through evenly spaced colours.
package struct Paint: Sendable, ExpressibleByIntegerLiteral {
  package enum Style {
    case solid(Ink)
    case linear([Ink], from: Vertex, to: Vertex)
    case radial([Ink], center: Vertex, radius: Double)
  }

  package let style: Style

  private init(style: Style) { self.style = style }

  /// Each channel runs from 0 to 1, and is not premultiplied.
  package init(red: Double, green: Double, blue: Double, alpha: Double = 1) {
    style = .solid(Ink(channels: SIMD4(red, green, blue, alpha)))
  }

  /// An opaque `0xRRGGBB`.
  package init(integerLiteral hex: Int) { style = .solid(Ink(integerLiteral: hex)) }

  package static func solid(_ ink: Ink, _ opacity: Double = 1) -> Paint {
    Paint(style: .solid(ink.opacity(opacity)))
  }

  /// The cheapest gradient by far: cairo works out one colour a row.
  package static func vertical(_ inks: [Ink], _ top: Double, _ bottom: Double) -> Paint {
    linear(inks, from: Vertex(0, top), to: Vertex(0, bottom))
  }

  package static func linear(_ inks: [Ink], from start: Vertex, to end: Vertex) -> Paint {
    Paint(style: .linear(inks, from: start, to: end))
  }

  package static func radial(_ inks: [Ink], center: Vertex, radius: Double) -> Paint {
    Paint(style: .radial(inks, center: center, radius: radius))
  }
}
