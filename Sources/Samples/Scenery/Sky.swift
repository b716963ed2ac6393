import Drawing
import Glibc

extension Stage {
  /// The gradient of the sky, with stars at night.
  func sky(_ mood: Mood, horizon: Double) {
    canvas.flood(.vertical(mood.sky, 0, horizon))
    if mood.isNight { stars(above: horizon) }
  }

  /// A soft spot that fades to nothing at its radius. `squash` is its height over its width.
  func glow(_ center: Vertex, _ radius: Double, _ ink: Ink, squash: Double = 1) {
    let falloff: [Ink] = [1, 0.86, 0.62, 0.39, 0.22, 0.11, 0.045, 0.012, 0].map(ink.opacity)
    canvas.placed(at: center) {
      canvas.scale(x: 1, y: squash)
      canvas.fill(.disc(.zero, radius), .radial(falloff, center: .zero, radius: radius))
    }
  }

  /// The sun, or the moon at night.
  func sun(_ mood: Mood, _ center: Vertex, _ radius: Double) {
    glow(center, 420 + radius, mood.light.opacity(mood.isNight ? 0.35 : 0.7), squash: 0.8)
    glow(center, radius * 2.4, mood.light)
    let face: [Ink] = [mood.light.mixed(with: .white, 0.85), mood.light.mixed(with: .white, 0.4)]
    canvas.fill(.disc(center, radius), .vertical(face, center.y - radius, center.y + radius))
    guard mood.isNight else { return }
    for _ in 0..<9 {
      glow(near(center, radius * 0.6), radius * random(0.4, 0.7), mood.haze.opacity(0.16))
    }
  }

  func crescent(_ center: Vertex, _ radius: Double) {
    let shape: Outline = "M0 -1 C1.33 -1 1.33 1 0 1 C0.8 0.8 0.8 -0.8 0 -1 Z"
    glow(center, radius * 4, Ink.white.opacity(0.14))
    canvas.fill(shape.placed(at: center, scale: .one * radius, angle: 0.6), 0xFFF6E0)
  }

  /// Stars that thin out towards `horizon`.
  func stars(above horizon: Double) {
    for _ in 0..<Int(width * horizon / 4500) {
      let spot: Vertex = anywhere(0, horizon)
      let radius: Double = 0.7 + 1.9 * pow(random(), 5)
      let strength: Double = random(0.5, 1) * (1 - pow(spot.y / horizon, 2))
      if radius > 2.2 { glow(spot, 12, Ink.white.opacity(0.3 * strength)) }
      canvas.fill(.disc(spot, radius), .solid(pick([0xFFFFFF, 0xCFE0FF, 0xFFEBD2]), strength))
    }
  }

  /// Banks of long thin cloud, lit from below.
  func wisps(_ mood: Mood, _ top: Double, _ bottom: Double) {
    sweep(Int(width / 190)) { (share: Double) in
      let center = Vertex(random(0, width), mix(top, bottom, share))
      let lit: Ink = mood.haze.mixed(with: mood.light, 0.3 + 0.6 * share)
      let size: Double = mix(1.3, 0.7, share)
      glow(center, 380 * size, lit.opacity(0.28), squash: 0.12)
      for _ in 0..<5 {
        let spot: Vertex = center + Vertex(random(-150, 150), random(-16, 16)) * size
        let streak: Outline = .lens(spot, random(80, 240) * size, random(2, 7) * size)
        canvas.fill(streak, .solid(lit, random(0.12, 0.34)))
      }
    }
  }

  /// A heaped cloud that melts into the air at its flat base.
  func cumulus(_ base: Vertex, _ radius: Double, _ lit: Ink, _ shaded: Ink) {
    for tier: Double in [1, 0.55] {
      var heap = Outline()
      let shift: Double = random(-0.3, 0.3) * radius
      sweep(17) { (share: Double) in
        let bulk: Double = 0.15 + pow(sin(share * .pi), 2)
        let puff: Double = radius * random(0.13, 0.24) * (0.4 + 0.6 * bulk)
        let rise: Double = radius * 0.36 * bulk * tier * random(0.6, 1)
        let x: Double = base.x + shift + mix(-radius, radius, share)
        heap += .disc(Vertex(x, base.y - rise), puff)
        heap += .disc(Vertex(x, base.y - rise * 0.3), puff)
      }
      let inks: [Ink] = [lit, lit.mixed(with: shaded, 0.3), shaded.opacity(0.8), shaded.opacity(0)]
      canvas.fill(heap, .vertical(inks, base.y - radius * 0.62 * tier, base.y))
    }
  }

  func birds(_ center: Vertex, _ ink: Ink) {
    let bird: Outline = "M-10 -3 Q-4 -6 0 0 Q4 -7 11 -5 Q4 -4 0 3 Q-4 -3 -10 -3 Z"
    sweep(6) { (share: Double) in
      let spot: Vertex = near(center + Vertex(170, -60) * (share - 0.5), 26)
      let size: Vertex = Vertex(1, random(0.6, 1.4)) * random(0.7, 1.3)
      canvas.fill(bird.placed(at: spot, scale: size, angle: random(-0.3, 0.3)), .solid(ink, 0.8))
    }
  }
}
