import Drawing
import Glibc

extension Stage {
  /// `curtain` runs from the top of the light to its bright lower hem.
  func aurora(curtain: [Ink]) {
    let mood = Mood(
      sky: [0x050A24, 0x0A1E42, 0x0D4258, 0x1B7A78], light: curtain[1],
      land: [0x1D5C70, 0x174560, 0x0F2E4A, 0x091C33, 0x040C1A], isNight: true)
    sky(mood, horizon: 800)
    glow(at(0, 430), 700, curtain[1].opacity(0.3), squash: 0.5)
    for hem: Double in [330, 520] {
      let (fold, flicker): (Noise, Noise) = (noise(), noise())
      let phase: Double = random(0, 6)
      sweep(Int(width / 6.5)) { (share: Double) in
        let x: Double = mix(-100, width + 100, share) + 45 * sin(share * 17 + phase)
        let y: Double = hem - (share - 0.5) * 260 + 80 * fold.smooth(share * 6)
        let strength: Double = (0.15 + 0.085 * flicker.rough(share * 22, octaves: 3)) * hem / 520
        let length: Double = 330 + 110 * flicker.rough(share * 30 + 9, octaves: 3)
        let inks: [Ink] = [0, 0.12, 0.25, 0.42, 0.65, 1, 1.3, 0].enumerated().map {
          curtain.blend(at: Double($0.offset) / 6).opacity($0.element * strength)
        }
        let ray: Outline = .box(x, y - length, random(20, 50), length + 30)
        canvas.fill(ray, .vertical(inks, y - length, y + 30))
      }
    }
    for x: Double in [-620, 560, -190, 190] {
      peak(at(x, random(600, 690)), foot: 905, mood, snow: 0x8CC9CF)
    }
    valleyForest(890, treeHeight: 70, .solid(mood.land[3]))
    camp(mood)
  }

  func starTrails() {
    let mood: Mood = .dusk
    let pole: Vertex = at(110, 330)
    sky(mood, horizon: 980)
    for _ in 0..<330 {
      let radius: Double = 950 * pow(random(), 0.7)
      let start: Double = random(0, 2 * .pi)
      let arc: [Vertex] = (0...5).map { pole + .polar(radius, start + Double($0) * 0.08) }
      let ink: Ink = pick([0xFFFFFF, 0x9FC8FF, 0xFFD9B0])
      canvas.stroke(.spline(arc), random(0.9, 2.4), .solid(ink, random(0.15, 0.8)))
    }
    ridge(790, relief: 70, mood.land[2], haze: mood.land[1])
    valleyForest(900, treeHeight: 120, .solid(mood.land[3]))
    camp(mood)
  }

  /// A lit tent on the nearest ground.
  private func camp(_ mood: Mood) {
    ridge(915, relief: 10, mood.land[3], haze: mood.shade)
    canvas.placed(at: at(-40, 935)) {
      glow(Vertex(0, -5), 240, Ink.opacity(0xFF9A3C)(0.5), squash: 0.35)
      canvas.fill(
        "M-16 -78 L52 -68 Q70 -28 98 -4 L34 2 L-20 -20 Z", .vertical([0xD9572B, 0xF5893A], -78, 0))
      canvas.fill("M-16 -78 Q4 -30 36 2 L-68 0 Q-36 -30 -16 -78 Z", 0xFFB347)
      canvas.fill("M-16 -60 Q-10 -22 4 1 L-36 0 Q-22 -22 -16 -60 Z", 0xFFF2BF)
    }
  }

  func skyline(_ mood: Mood) {
    lake(mood, shore: 700) {
      sky(mood, horizon: 660)
      crescent(at(-270, 180), 28)
      wisps(mood, 220, 500)
      sweep(3) { (depth: Double) in
        var x: Double = -20
        while x < width {
          let breadth: Double = random(38, 78)
          let downtown: Double = exp(-pow((x - width / 2) / 420, 2))
          let height: Double = random(0.4, 1) * mix(130, 440, downtown) * mix(1.1, 0.72, depth)
          building(Vertex(x, 700), Vertex(breadth, height), depth: depth, mood)
          x += breadth + random(-4, 22) * depth
        }
        if depth == 0 { building(at(20, 700), Vertex(62, 480), depth: 0.5, mood) }
      }
      canvas.fill(below(690), .solid(mood.shade))
    }
    for _ in 0..<Int(width / 28) {
      let ink: Ink = pick([0xFFD27A, 0xFFD27A, 0xFF8FA8, 0x8FDCFF])
      let spot: Vertex = anywhere(688, 692)
      glow(spot + Vertex(0, 70), 8, ink.opacity(0.4), squash: random(8, 18))
      canvas.fill(.disc(spot, 2.4), .solid(ink))
    }
  }

  private func building(_ corner: Vertex, _ size: Vertex, depth: Double, _ mood: Mood) {
    let top: Double = corner.y - size.y
    let ink: Ink = mood.land.blend(at: mix(0.15, 0.85, depth))
    var block: Outline = .box(corner.x, top, size.x, size.y)
    if size.y > 400 || random() < 0.45 { block += .box(corner.x + 9, top - 16, size.x - 18, 17) }
    if size.y > 330 { block += .box(corner.x + size.x / 2 - 1.5, top - size.y / 6, 3, 90) }
    canvas.fill(block, .vertical([ink, ink.mixed(with: mood.land[0], 0.25)], top, corner.y))
    guard depth > 0 else { return }
    var windows = Outline()
    for y: Double in stride(from: top + 10, to: corner.y - 12, by: 14) {
      let busy: Double = random(0, 0.8)
      for x: Double in stride(from: 7, to: size.x - 10, by: 10) where random() < busy {
        windows += .box(corner.x + x, y, 5, 6.5)
      }
    }
    canvas.fill(windows, .solid(pick([0xFFD98A, 0xFFC46B, 0xFFF0CF]), mix(0.4, 0.95, depth)))
  }

  func ringedPlanet(bands: [Ink], nebula: Ink) {
    canvas.flood(.vertical([0x0A0B24, 0x171540], 0, 1000))
    for x: Double in [-480, 440] {
      glow(at(x, 500 - x * 0.6), 800, nebula.opacity(0.5), squash: 0.6)
    }
    for _ in 0..<2 { stars(above: 1400) }
    canvas.placed(at: at(0, 500), scale: min(1.3, width / 1000), angle: -0.38) {
      glow(Vertex(-40, -50), 400, bands[1].opacity(0.6))
      rings(bands, half: -1)
      canvas.clipped(to: .disc(.zero, 235)) {
        let belts: Noise = noise()
        sweep(40) { (share: Double) in
          let band: Outline = "M-240 0 Q0 70 240 0 L240 70 L-240 70 Z"
          let ink: Ink = bands.blend(at: 0.45 + 0.7 * belts.rough(share * 7, octaves: 3))
          canvas.fill(band.placed(at: Vertex(0, mix(-275, 215, share))), .solid(ink))
        }
      }
      let night: [Ink] = [0, 0, 0.1, 0.4, 0.85, 1].map(Ink.opacity(0x0E0E2C))
      canvas.fill(.disc(.zero, 236.5), .radial(night, center: Vertex(-90, -130), radius: 420))
      rings(bands, half: 1)
    }
    for (center, radius): (Vertex, Double) in [(at(370, 830), 40), (at(-330, 190), 18)] {
      let light: Vertex = center - radius * 0.5
      let surface: Paint = .radial(
        [bands[0], bands[2], 0x0A0B24], center: light, radius: radius * 1.7)
      canvas.fill(.disc(center, radius), surface)
    }
  }

  /// The far half of the rings for -1, and the near half for 1.
  private func rings(_ inks: [Ink], half: Double) {
    let grooves = Noise(seed: 7)
    canvas.clipped(to: .box(-600, 0, 1200, 300 * half)) {
      canvas.scale(x: 1, y: 0.26)
      sweep(16) { (share: Double) in
        let strength: Double =
          abs(share - 0.66) < 0.03 ? 0.1 : 0.65 + 0.3 * grooves.smooth(share * 9)
        let ink: Ink = inks.blend(at: 0.3 + 0.3 * grooves.smooth(share * 5 + 20))
        canvas.stroke(.disc(.zero, mix(305, 475, share)), 10.5, .solid(ink, strength))
      }
    }
  }
}
