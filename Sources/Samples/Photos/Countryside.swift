import Drawing
import Glibc

extension Stage {
  func balloons(_ mood: Mood) {
    sky(mood, horizon: 760)
    sun(mood, at(-240, 690), 40)
    wisps(mood, 200, 600)
    sweep(4) { (depth: Double) in
      let ink: Ink = mood.land.blend(at: depth * 0.75)
      ridge(mix(750, 960, depth), relief: 55, ink, haze: ink.mixed(with: mood.haze, 0.5))
    }
    let fleet: [(center: Vertex, scale: Double)] = [
      (at(-110, 660), 0.17), (at(620, 560), 0.25), (at(270, 670), 0.26), (at(-560, 380), 0.4),
      (at(-250, 250), 0.3), (at(-220, 500), 0.52), (at(90, 380), 1.45),
    ]
    let cloths: [[Ink]] = [
      [0xE8453C, 0xFFF1DC], [0x14808F, 0xFFD166], [0xF28F3B, 0xC8334D], [0x3D5AA9, 0xFFF1DC],
      [0xFFD166, 0xE8453C], [0x14808F, 0xFFF1DC], [0xD9304F, 0xF7803C, 0xFFC94D, 0xFFF1DC],
    ]
    for index in fleet.indices {
      let distance: Double = max(0, 0.5 - fleet[index].scale)
      let cloth: [Ink] = cloths[index].map { $0.mixed(with: mood.haze, distance) }
      canvas.placed(at: fleet[index].center, scale: fleet[index].scale) { balloon(cloth, mood) }
    }
  }

  private func balloon(_ cloth: [Ink], _ mood: Mood) {
    let envelope: Outline = """
      M0 -115 C70 -115 112 -66 112 -10 C112 54 48 100 22 140 L-22 140 C-48 100 -112 54 -112 -10
      C-112 -66 -70 -115 0 -115 Z
      """
    canvas.stroke("M-20 140 L-11 170 M20 140 L11 170 M0 140 L0 170", 1.3, .solid(mood.land[3]))
    canvas.fill("M-15 168 L15 168 L12 190 L-12 190 Z", 0x5E3A2C)
    for (gore, breadth): (Int, Double) in [1, 0.93, 0.78, 0.58, 0.36, 0.12].enumerated() {
      let panel: Outline = envelope.placed(at: .zero, scale: Vertex(breadth, 1))
      canvas.fill(panel, .solid(cloth[gore % cloth.count]))
    }
    let round: [Ink] = [
      mood.light.opacity(0.35), mood.light.opacity(0), mood.land[3].opacity(0.55),
    ]
    canvas.fill(envelope, .radial(round, center: Vertex(-45, -40), radius: 190))
  }

  /// Rows of flowers that run to the horizon, each in the next of `crops`.
  func flowerRows(_ mood: Mood, crops: [Ink]) {
    let horizon: Double = 500
    sky(mood, horizon: horizon)
    sun(mood, at(-130, 390), 46)
    wisps(mood, 80, 380)
    ridge(465, relief: 42, mood.land[0], haze: mood.haze)
    ridge(492, relief: 16, mood.land[1], haze: mood.land[0])
    farm(at(170, horizon + 2), scale: 1)
    canvas.fill(below(horizon), .vertical([0x6A6A48, 0x23302A, 0x141C20], horizon, 1000))
    let vanishing: Vertex = at(0, horizon - 45)
    for row in (-26...26).sorted(by: { abs($0) > abs($1) }) {
      let crop: Ink = crops[(row + 26) % crops.count]
      func spot(_ across: Double, _ depth: Double) -> Vertex {
        vanishing + Vertex((Double(row) + across) * 380, 560) * depth
      }
      let bed: [Vertex] = [spot(-0.46, 0.08), spot(0.46, 0.08), spot(0.38, 1), spot(-0.38, 1)]
      let inks: [Ink] = [crop.mixed(with: mood.haze, 0.4), crop, crop.mixed(with: mood.shade, 0.5)]
      canvas.fill(.lines(bed), .vertical(inks, horizon, 900))
      for tone: Ink in [crop.mixed(with: mood.shade, 0.3), crop, crop.mixed(with: mood.light, 0.4)]
      {
        var blooms = Outline()
        for _ in 0..<110 {
          let depth: Double = random(0.13, 1)
          let center: Vertex = spot(random(-0.4, 0.4), depth)
          guard center.x > -20, center.x < width + 20 else { continue }
          blooms += .oval(center, 9 * depth, 16 * depth)
        }
        canvas.fill(blooms, .solid(tone))
      }
    }
    glow(at(-130, horizon), 600, mood.light.opacity(0.4), squash: 0.25)
  }

  /// `fields` runs from sunlit to shaded.
  func rollingHills(_ mood: Mood, fields: [Ink]) {
    sky(mood, horizon: 460)
    for x: Double in [-1100, -480, 260, 950] {
      cumulus(at(x, random(260, 400)), random(220, 330), 0xFFFDF2, mood.sky[2])
    }
    ridge(430, relief: 40, mood.land[0], haze: mood.haze)
    sweep(6) { (depth: Double) in
      let y: Double = mix(475, 900, pow(depth, 1.35))
      let phase: Double = depth * 13
      func crest(_ x: Double) -> Double {
        y - mix(22, 75, depth) * sin((x - width / 2) / mix(170, 380, depth) + phase)
      }
      let tone: Double = random(0, 0.25) + depth * 0.2
      let inks: [Ink] = [tone, tone + 0.55].map {
        fields.blend(at: $0).mixed(with: mood.haze, 0.5 * pow(1 - depth, 2))
      }
      let edge: [Vertex] = profile(step: 14, crest)
      canvas.fill(ground(edge), .vertical(inks, y - 60, y + mix(70, 200, depth)))
      for furrow in 1...7 where depth > 0.5 {
        let line: [Vertex] = edge.map { $0 + Vertex(0, Double(furrow) * (10 + 26 * $0.x / width)) }
        canvas.stroke(.lines(line), 3.5 * depth, .solid(fields[0], 0.16))
      }
      if depth == 0.4 { farm(at(90, crest(width / 2 + 90) + 12), scale: 1.1) }
      for start: Double in stride(from: random(0, 500), to: width, by: random(800, 1200)) {
        sweep(pick([3, 4, 6])) { (share: Double) in
          let x: Double = start + share * mix(70, 230, depth)
          let ink: Ink = Ink.mixed(0x173D2E)(with: inks[0], 0.6 * pow(1 - depth, 2))
          cypress(Vertex(x, crest(x) + 5), mix(26, 170, depth * depth) * random(0.7, 1.1), ink)
        }
      }
    }
  }

  private func cypress(_ foot: Vertex, _ height: Double, _ ink: Ink) {
    let tree: Outline = "M0 0 C-0.2 0 -0.12 -0.6 0 -1 C0.12 -0.6 0.2 0 0 0 Z"
    canvas.fill(tree.placed(at: foot, scale: .one * height), .solid(ink))
  }

  private func farm(_ foot: Vertex, scale: Double) {
    canvas.placed(at: foot, scale: scale) {
      for x: Double in [-74, -54, 72] { cypress(Vertex(x, 0), random(75, 105), 0x24402F) }
      canvas.fill("M-44 0 L-44 -40 L-22 -56 L0 -40 L0 0 Z", 0xFFEBCB)
      canvas.fill(.box(0, -40, 56, 40), 0xD9B08F)
      canvas.fill("M-24 -58 L38 -58 L62 -38 L-1 -38 Z", 0xB8503A)
      for x: Double in [-26, 12, 36] { canvas.fill(.box(x, -29, 8, 13), 0x5A3A34) }
    }
  }

  /// `air` runs from the bright distance to the ground, and `leaves` are the crown's colours.
  func birches(air: [Ink], leaves: [Ink]) {
    canvas.flood(.vertical([air[1], air[0], air[0], air[1]], 0, 900))
    sweep(4) { (depth: Double) in
      let foot: Double = mix(760, 1020, depth)

      let girth: Double = mix(9, 46, depth * depth)
      for x: Double in stride(from: random(20, 90), to: width, by: mix(70, 290, depth)) {
        canvas.placed(at: Vertex(x + random(-35, 35), foot), angle: random(-0.04, 0.04)) {
          birchTrunk(girth, tint: air[1], distance: 0.85 * (1 - depth))
        }
      }
      let soil: Ink = air.blend(at: 0.35 + 0.6 * depth)
      ridge(foot - 30, relief: 22, soil, haze: soil.mixed(with: air[0], 0.2))
      grass(foot - 5, height: mix(40, 110, depth), count: Int(width / 22), [soil])
      for _ in 0..<Int(width / 95) {
        let center: Vertex = anywhere(-20, mix(420, 190, depth))
        var spray = Outline()
        for _ in 0..<22 {
          let leaf: Outline = .lens(.zero, mix(10, 19, depth), mix(5, 9, depth))
          spray += leaf.placed(at: near(center, 95), angle: random(0.6, 2.4))
        }
        canvas.fill(spray, .solid(pick(leaves).mixed(with: air[0], 0.55 * (1 - depth))))
      }
    }

  }

  private func birchTrunk(_ girth: Double, tint: Ink, distance: Double) {
    let bark: [Ink] = [0xFFFDF5, 0xF5EBDD, 0xB5A398].map { Ink.mixed($0)(with: tint, distance) }
    let trunk: Outline = "M0 0 L0.15 -1100 L0.85 -1100 L1 0 Z"
    let round: Paint = .linear(bark, from: .zero, to: Vertex(girth, 0))
    canvas.fill(trunk.placed(at: .zero, scale: Vertex(girth, 1)), round)
    guard distance < 0.7 else { return }
    var scars = Outline()
    for _ in 0..<26 {
      let spot = Vertex(girth * pick([0.3, 0.7]), random(-1000, -10))
      scars += .lens(spot, girth * random(0.12, 0.26), girth * random(0.02, 0.09))
    }
    canvas.fill(scars, .solid(0x33262A, 0.9 - distance))
  }
}
