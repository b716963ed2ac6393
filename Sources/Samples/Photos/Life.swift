import Drawing
import Glibc

extension Stage {
  /// Petals set by the golden angle. `inks` run from a petal's tip to its shadowed root.
  func bloom(_ inks: [Ink], ground: Ink, petals: Int, radius: Double) {
    canvas.flood(.solid(ground))
    let petal: Outline = "M0 0 C0.3 -0.3 0.72 -0.32 1 0 C0.72 0.32 0.3 0.3 0 0 Z"
    for index in (1...petals).reversed() {
      let share: Double = Double(index) / Double(petals)
      let reach: Double = radius * (0.05 + 0.95 * pow(share, 0.85))
      let length: Double = min(reach, radius * (0.12 + 0.4 * share))
      let tip: Ink = inks.blend(at: 0.62 * (1 - share))
      canvas.placed(at: at(0, 500), angle: Double(index) * Stage.goldenAngle) {
        canvas.placed(at: Vertex(reach - length, 0), scale: length) {
          let shadow: Outline = petal.placed(at: .zero, scale: Vertex(1.035, 1.14))
          canvas.fill(shadow, .solid(inks[3], 0.25))
          canvas.fill(
            petal,
            .linear(
              [inks[3], inks[2], tip.mixed(with: inks[2], 0.5), tip], from: .zero,
              to: Vertex(0.95, 0)))
          canvas.fill("M0 0 L1 0 C0.72 0.32 0.3 0.3 0 0 Z", .solid(inks[2], 0.18))
        }
      }
    }
  }

  /// `petals` runs from lit to shaded.
  func meadow(_ mood: Mood, petals: [Ink], count: Int, heart: Ink) {
    sky(mood, horizon: 620)
    cumulus(at(-230, 430), 340, 0xFFFDF5, mood.sky[2])
    cumulus(at(420, 270), 210, 0xFFFDF5, mood.sky[1])
    ridge(560, relief: 40, mood.land[0], haze: mood.haze)
    canvas.fill(below(600), .vertical([0xC3D16E, 0x5C9646, 0x17472F], 600, 1000))
    for _ in 0..<220 {
      let spot: Vertex = anywhere(604, 760)
      let size: Double = (spot.y - 580) / 22
      canvas.fill(.oval(spot, size, size * 0.65), .solid(pick(petals), 0.85))
    }
    grass(1000, height: 330, count: Int(width / 9), [0x2F7040, 0x4C8F45, 0x7BAE52])
    sweep(Int(width / 50)) { (depth: Double) in
      let head = Vertex(width * fmod(depth * 37.7, 1), random(mix(680, 400, depth), 900))
      let root = Vertex(head.x + random(-60, 60), 1020)
      let size: Double = mix(20, 88, depth * depth)
      canvas.fill(blade(root, Vertex(root.x, head.y + 120), head, size * 0.1), 0x2A6238)
      canvas.placed(at: head, scale: size, angle: random(-0.6, 0.6)) {
        canvas.scale(x: 1, y: random(0.7, 0.95))
        canvas.fill(
          rosette(.zero, 1, petals: count), .radial(petals.reversed(), center: .zero, radius: 0.8))
        canvas.fill(
          rosette(.zero, 0.8, petals: count), .radial(petals.reversed(), center: .zero, radius: 0.8)
        )
        canvas.fill(rosette(.zero, 0.27, petals: 12), .solid(heart))
        canvas.fill(.disc(.zero, 0.1), .solid(petals[0], 0.4))
      }
    }
    grass(1000, height: 170, count: Int(width / 16), [0x17472F, 0x245C37])
  }

  func koiPond() {
    canvas.flood(.vertical([0x0E5A66, 0x083344], 0, 1000))
    glow(at(0, 460), 640, Ink.opacity(0x2AA8A0)(0.55))
    for radius: Double in [40, 85, 150, 235] {
      canvas.stroke(.disc(at(150, 250), radius), 2.5, .solid(0xBFF2E8, 14 / (radius + 20)))
    }
    canvas.placed(at: at(-50, 370), scale: 1.45, angle: -0.45) { koi(0xFFF6E8, patches: 0xF04E23) }
    canvas.placed(at: at(60, 650), scale: 1.3, angle: 2.7) { koi(0xFF8A2B, patches: 0xFFE2B0) }
    let pad: Outline = """
      M0 0 L0.98 -0.17 C0.8 -1.25 -1 -1.3 -1 0 C-1 1.3 0.85 1.25 0.99 0.1 Z
      """
    sweep(13) { (share: Double) in
      let center: Vertex = at(0, 500) + .polar(random(470, 640), share * 5.8) * Vertex(1.1, 0.85)
      let size: Double = random(65, 130)
      glow(center + 22, size * 1.7, Ink.opacity(0x021820)(0.8))
      canvas.placed(at: center, scale: size, angle: random(0, 6)) {
        canvas.fill(pad, .vertical([pick([0x8CC75F, 0x5FB36A]), 0x2B7F55], -1, 1))
        sweep(9) {
          canvas.stroke(.lines([.zero, .polar(0.85, 0.6 + $0 * 5)]), 0.015, .solid(.white, 0.2))
        }
      }
    }
    for center: Vertex in [at(-370, 190), at(390, 800)] {
      for size: Double in [95, 72, 48] {
        let petals: Paint = .radial([0xFFFFFF, 0xFFDDE8, 0xF57FAE], center: center, radius: size)
        canvas.fill(rosette(center, size, petals: 10), petals)
      }
      canvas.fill(rosette(center, 20, petals: 12), 0xFFC533)
    }
  }

  private func koi(_ skin: Ink, patches: Ink) {
    let body: Outline = """
      M170 20 C170 -20 100 -58 20 -56 C-70 -54 -140 -10 -178 52 C-120 12 -60 10 10 24
      C90 42 170 58 170 20 Z
      """
    let fins: Outline = """
      M-168 38 C-200 50 -240 60 -262 96 Q-215 98 -198 88 Q-196 120 -172 146 C-156 104 -166 70 -160 40 Z
      M98 -36 C96 -84 60 -112 28 -112 Q30 -70 66 -46 Z M84 32 C64 76 22 92 -6 84 Q14 46 52 26 Z
      M-40 -44 Q-62 -74 -92 -66 Q-84 -44 -66 -34 Z
      """
    canvas.fill(body.placed(at: Vertex(-6, 26)), .solid(0x03222E, 0.35))
    canvas.fill(fins, .solid(skin, 0.62))
    canvas.fill(body, .solid(skin))
    canvas.clipped(to: body) {
      for center: Vertex in [Vertex(122, -2), Vertex(34, -34), Vertex(-4, 0), Vertex(-92, -12)] {
        canvas.fill(blob(center, 36, wobble: 0.3), .solid(patches))
      }
      canvas.stroke(body, 14, .solid(0x083344, 0.12))
    }
    canvas.stroke("M50 -16 Q-20 -32 -80 -12", 4, .solid(.white, 0.5))
    for eye: Vertex in [Vertex(150, -4), Vertex(140, 34)] { canvas.fill(.disc(eye, 4), 0x1A1A22) }
  }

  /// `inks` runs from the top of the bell to its rim.
  func jellyfish(_ inks: [Ink]) {
    canvas.flood(.vertical([0x0F6FA8, 0x0B3A7A, 0x0A1A4A, 0x070B26], 0, 1000))
    for _ in 0..<9 {
      canvas.placed(at: at(220, -260), angle: random(-0.2, 0.7)) {
        glow(Vertex(0, 250), random(25, 70), Ink.opacity(0x9FE6FF)(0.22), squash: 13)
      }
    }
    for _ in 0..<110 {
      canvas.fill(.disc(anywhere(), random(0.8, 3)), .solid(0xBFEAFF, random(0.1, 0.5)))
    }
    let bell: Outline = """
      M-100 10 C-108 -125 108 -125 100 10 Q86 28 66 18 Q46 36 24 24 Q0 38 -24 24 Q-46 36 -66 18
      Q-86 28 -100 10 Z
      """
    for (center, scale): (Vertex, Double) in [
      (at(-240, 230), 0.45), (at(250, 700), 0.6), (at(30, 370), 1.55),
    ] {
      canvas.placed(at: center, scale: scale, angle: 0.25) {
        glow(Vertex(0, -10), 230, inks[1].opacity(0.45))
        sweep(19) { (share: Double) in
          let isArm: Bool = abs(share - 0.5) < 0.12
          let sway: Noise = noise()
          let length: Double = random(260, 400)
          let strand: [Vertex] = stride(from: 0, through: length, by: isArm ? 12 : 40).map {
            let frill: Double = isArm ? random(-7, 7) : 0
            return Vertex(mix(-92, 92, share) + frill + $0 * 0.16 * sway.smooth($0 / 110), $0 + 14)
          }
          let fade: Paint = .vertical(
            [inks[isArm ? 1 : 2].opacity(0.8), inks[0].opacity(0)], 0, length)
          canvas.stroke(.spline(strand), isArm ? 8 : 1.5, fade)
        }
        canvas.fill(
          bell, .vertical([inks[0].opacity(0.8), inks[1].opacity(0.85), inks[2]], -90, 36))
        for breadth: Double in [0.25, 0.6, 0.86] {
          canvas.fill(bell.placed(at: .zero, scale: Vertex(breadth, 0.96)), .solid(.white, 0.11))
        }
      }
    }
  }
}
