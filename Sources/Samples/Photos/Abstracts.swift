import Drawing
import Glibc

extension Stage {
  /// Flowing folds that step through `inks` from top to bottom.
  func silk(_ inks: [Ink], slope: Double) {
    canvas.flood(.vertical([inks[0], inks[1]], 0, 900))
    let phase: Double = random(0, 6)
    sweep(9) { (depth: Double) in
      let y: Double = mix(90, 1000, depth)
      let edge: [Vertex] = profile(step: 12) { (x: Double) -> Double in
        let swell: Double = 105 * sin(x / 270 + phase + depth * 3.2) + 36 * sin(x / 140 - depth * 6)
        return y + swell + slope * (x - width / 2)
      }
      sweep(13) { (share: Double) in
        let rim: [Vertex] = edge.map { $0 - Vertex(0, 4 + 44 * pow(share, 1.5)) }
        canvas.fill(.lines(edge + rim.reversed()), .solid(inks.blend(at: depth + 0.4), 0.028))
      }
      let lit: Ink = inks.blend(at: depth - 0.08)
      canvas.fill(ground(edge), .vertical([lit, inks.blend(at: depth + 0.2)], y - 260, y + 330))
      canvas.stroke(.lines(edge), 1.6, .solid(lit.mixed(with: .white, 0.5), 0.5))
    }
  }

  /// Squares of 200 units, each with a motif made of arcs.
  func tiles(_ inks: [Ink]) {
    let motifs: [Outline] = [
      "M-1 -1 L1 -1 C1 0.105 0.105 1 -1 1 Z", "M-1 -1 L1 -1 C1 0.105 0.105 1 -1 1 Z",
      "M-1 1 C-1 -0.105 -0.105 -1 1 -1 C1 0.105 0.105 1 -1 1 Z", .disc(.zero, 0.72),
      """
      M-1 -1 L1 -1 C1 -0.448 0.552 0 0 0 C-0.552 0 -1 -0.448 -1 -1 Z
      M-1 0 L1 0 C1 0.552 0.552 1 0 1 C-0.552 1 -1 0.552 -1 0 Z
      """,
      "M-1 -1 L1 -1 L-1 1 Z",
    ]
    canvas.flood(.solid(inks[0]))
    for row in 0..<5 {
      for column in 0..<Int(width / 200 + 0.5) {
        let ground: Int = (row * 2 + column + pick([0, 0, 3])) % inks.count
        let figure: Ink = inks[(ground + pick([1, 2, 3])) % inks.count]
        let center: Vertex = Vertex(Double(column), Double(row)) * 200 + 100
        canvas.fill(.box(center.x - 100, center.y - 100, 210, 210), .solid(inks[ground]))
        let turn: Double = pick([0, 0.5, 1, 1.5]) * .pi
        canvas.fill(
          pick(motifs).placed(at: center, scale: .one * 100.6, angle: turn), .solid(figure))
      }
    }
  }

  /// A passage of arches that opens on the sea. `plaster` runs from the far wall to the near one.
  func arcade(_ mood: Mood, plaster: [Ink]) {
    sky(mood, horizon: 600)
    sun(mood, at(0, 500), 40)
    sea(mood, horizon: 590)
    glitter(mood.light, x: width / 2, horizon: 590)
    let wall: Outline = """
      M-9 1 L-1 1 L-1 -0.9 C-1 -1.452 -0.552 -1.9 0 -1.9 C0.552 -1.9 1 -1.452 1 -0.9 L1 1 L9 1
      L9 -9 L-9 -9 Z
      """
    let eye: Vertex = at(0, 590)
    canvas.fill(below(715), .vertical([plaster[0], plaster.blend(at: 0.7)], 715, 1000))
    canvas.placed(at: eye) {
      canvas.fill("M-125 125 L125 125 L240 420 L-240 420 Z", .solid(mood.light, 0.35))
    }
    sweep(4) { (depth: Double) in
      let size: Double = 125 * pow(2.15, depth)
      let ink: Ink = plaster.blend(at: depth)
      let reveal: Ink = plaster.blend(at: depth - 0.4).mixed(with: mood.light, 0.25)
      canvas.fill(wall.placed(at: eye, scale: .one * size), .solid(reveal))
      let face: Paint = .vertical(
        [plaster.blend(at: depth + 0.25), ink], 590 - size * 2, 590 + size)
      canvas.fill(wall.placed(at: eye, scale: .one * size * 1.08), face)
    }
  }

  /// Fine threads that fan out and twist like a ribbon.
  func threads(_ inks: [Ink]) {
    canvas.flood(.vertical([0x0B0C26, 0x1A1040], 0, 1000))
    glow(at(-200, 560), 620, inks[0].opacity(0.3), squash: 0.6)
    glow(at(320, 420), 520, inks[2].opacity(0.25), squash: 0.6)
    sweep(54) { (share: Double) in
      let thread: [Vertex] = profile(step: 70) { (x: Double) -> Double in
        let along: Double = (x - width / 2) / 260
        let twist: Double = 210 * sin(along * 0.8 + share * 3.4) * cos(along * 0.35 - share)
        return 500 + twist + 130 * sin(along + 2.6) + (share - 0.5) * 160
      }
      canvas.stroke(.spline(thread), 3, .solid(inks.blend(at: share), 0.85))
    }
  }
}
