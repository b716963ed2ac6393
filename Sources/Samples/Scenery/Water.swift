import Drawing
import Glibc

extension Stage {
  /// Open water that takes its colour from the sky.
  func sea(_ mood: Mood, horizon: Double) {
    let far: Ink = mood.sky[2].mixed(with: mood.land[1], 0.6)
    let middle: Ink = mood.sky[0].mixed(with: mood.land[2], 0.5)
    canvas.fill(below(horizon), .vertical([far, middle, mood.land[3]], horizon, Stage.height))
    ripples(below: horizon, count: Int(width / 6), [mood.shade.opacity(0.2), far.opacity(0.45)])
  }

  /// Still water that reflects everything `scene` draws.
  func lake(_ mood: Mood, shore: Double, _ scene: () -> Void) {
    mirrored(about: shore, scene)
    let depths: [Ink] = [
      mood.sky[0].opacity(0.2), mood.sky[0].mixed(with: mood.land[2], 0.6).opacity(0.62),
    ]
    canvas.fill(below(shore), .vertical(depths, shore, Stage.height))
    ripples(below: shore, count: Int(width / 9), [mood.haze.opacity(0.14), depths[1].opacity(0.4)])
    glow(at(0, shore), width * 0.8, mood.haze.opacity(0.55), squash: 0.012)
  }

  /// The broken path of light under a sun at `x`.
  func glitter(_ ink: Ink, x: Double, horizon: Double) {
    canvas.clipped(to: below(horizon)) {
      glow(Vertex(x, horizon), 250, ink.opacity(0.6), squash: 2)
    }
    for _ in 0..<240 {
      let depth: Double = pow(random(), 1.7)
      let aside: Double = random(-1, 1) * random()
      let y: Double = mix(horizon + 2, Stage.height, depth)
      let spot = Vertex(x + aside * mix(85, 260, depth), y)
      let spark: Outline = .lens(spot, random(6, 26) * (1 + 2 * depth), mix(0.8, 3.2, depth))
      canvas.fill(spark, .solid(ink, (1 - abs(aside)) * mix(1, 0.55, depth)))
    }
  }

  func sailboat(_ waterline: Vertex, scale: Double, _ mood: Mood) {
    canvas.placed(at: waterline, scale: scale) {
      glow(Vertex(0, 8), 70, mood.shade.opacity(0.5), squash: 0.2)
      canvas.fill("M-42 -11 L48 -14 Q40 -2 30 2 L-36 2 Z", .solid(mood.shade))
      canvas.stroke("M2 -12 L2 -132", 1.6, .solid(mood.shade))
      let cloth: Paint = .vertical([mood.land[2], mood.shade], -170, 0)
      canvas.fill("M0 -128 Q-30 -76 -38 -19 L0 -17 Z M5 -116 Q36 -66 45 -18 Q24 -24 7 -18 Z", cloth)
    }
  }

  func below(_ y: Double) -> Outline { .box(0, y, width, Stage.height) }

  /// Wavelets that grow and spread out towards the viewer.
  private func ripples(below horizon: Double, count: Int, _ inks: [Ink]) {
    for _ in 0..<count {
      let depth: Double = pow(random(), 1.8)
      let spot = Vertex(random(0, width), mix(horizon + 3, Stage.height, depth))
      let ripple: Outline = .lens(spot, random(25, 80) * (1 + 2 * depth), mix(0.7, 4.5, depth))
      canvas.fill(ripple, .solid(pick(inks)))
    }
  }
}
