import Drawing
import Glibc

extension Stage {
  /// `sand` runs from full light to deep shadow.
  func dunes(_ mood: Mood, sand: [Ink]) {
    sky(mood, horizon: 500)
    if mood.isNight { crescent(at(170, 190), 52) } else { sun(mood, at(-210, 270), 44) }
    let flank: Outline = """
      M-9 3 C-4 1.6 -3 1.3 -2 0.8 C-1 0.3 -0.5 0 0 0 C0.7 0.1 1.4 0.7 2.6 1.1
      C4 1.6 6 2 9 3 L9 6 L-9 6 Z
      """
    let lee: Outline = """
      M0 0 C0.55 0.25 0.25 0.45 -0.15 0.7 C-0.7 1.05 0.9 1.4 0.3 2.1 C0 2.6 -1 3 -2 6 L9 6 L9 3
      C6 2 4 1.6 2.6 1.1 C1.4 0.7 0.7 0.1 0 0 Z
      """
    let crests: [Vertex] = [
      at(-1150, 440), at(1000, 430), at(-560, 430), at(420, 420), at(-160, 450), at(700, 510),
      at(-820, 540), at(130, 490), at(1200, 640), at(-330, 640), at(380, 770),
    ]
    for crest in crests {
      let size: Vertex = Vertex(1.25, 1) * mix(90, 330, (crest.y - 420) / 350)
      let distance: Double = max(0, (540 - crest.y) / 330)
      let inks: [Ink] = sand.map { $0.mixed(with: mood.haze, distance) }
      let foot: Double = crest.y + size.y * 1.3
      let body: Outline = flank.placed(at: crest, scale: size)
      canvas.fill(body, .vertical([inks[0], inks[1]], crest.y, foot))
      canvas.fill(lee.placed(at: crest, scale: size), .vertical([inks[3], inks[2]], crest.y, foot))
      guard crest.y > 600 else { continue }
      canvas.clipped(to: body) { windRipples(from: crest, size: size, inks[2].opacity(0.13)) }
    }
  }

  private func windRipples(from crest: Vertex, size: Vertex, _ ink: Ink) {
    let wave: Outline = "M0 0 C-0.5 0 -0.7 0.2 -1.5 0.26 C-0.7 0.22 -0.5 0.025 0 0 Z"
    sweep(22) { (share: Double) in
      let start: Vertex = crest + Vertex(random(-0.1, 0.2) - share * 0.7, 0.12 + share) * size
      canvas.fill(wave.placed(at: start, scale: size), .solid(ink))
    }
  }

  func mesas(_ mood: Mood, rock: [Ink]) {
    sky(mood, horizon: 660)
    if mood.isNight { sun(mood, at(40, 300), 120) }
    for x: Double in [-520, 60, 560] where !mood.isNight {
      cumulus(at(x, random(230, 420)), random(190, 280), 0xFFF8EC, mood.sky[2])
    }
    ridge(655, relief: 16, rock[1].mixed(with: mood.haze, 0.6), haze: mood.haze)
    let distant: [Ink] = rock.map { $0.mixed(with: mood.haze, 0.45) }
    for x: Double in [-680, 70, 640] { butte(at(x, 680), size: random(0.35, 0.55), distant) }
    canvas.fill(below(678), .vertical([rock[0], rock[1], rock[2]], 660, 1050))
    butte(at(-280, 700), size: 1.15, rock)
    butte(at(340, 692), size: 0.85, rock)
    for _ in 0..<130 {
      let depth: Double = pow(random(), 2)
      let spot = Vertex(random(0, width), mix(705, 1000, depth))
      let size: Double = mix(3, 20, depth) * random(0.6, 1.2)
      canvas.fill(.lens(spot + Vertex(size, 0), size * 2.4, size * 0.2), .solid(rock[3], 0.4))
      let scrub: Outline = "M-1 0 Q-1.2 -0.7 -0.5 -0.7 Q0 -1.3 0.5 -0.7 Q1.2 -0.6 1 0 Z"
      canvas.fill(scrub.placed(at: spot, scale: .one * size), .solid(rock[3], 0.8))
    }
    canvas.placed(at: at(30, 678)) {
      canvas.fill("M-3 0 L3 0 L270 330 L-270 330 Z", .vertical([rock[2], rock[3]], -20, 120))
      sweep(9) { (share: Double) in
        let dash: Outline = "M-0.016 0.8 L0.016 0.8 L0.02 1 L-0.02 1 Z"
        canvas.fill(dash.placed(at: .zero, scale: .one * 330 * pow(0.04, share)), 0xFFD27A)
      }
    }
  }

  private func butte(_ foot: Vertex, size: Double, _ rock: [Ink]) {
    let corners: [Vertex] = [
      Vertex(-260, 0), Vertex(-112, -95), Vertex(-98, -245), Vertex(-60, -262), Vertex(42, -256),
      Vertex(58, -140), Vertex(76, -136), Vertex(82, -228), Vertex(99, -224), Vertex(116, -92),
      Vertex(270, 0),
    ]
    canvas.placed(at: foot, scale: size) {
      // Only the largest butte has a spire, which is corners 5 to 8.
      let shape: [Vertex] = size > 1 ? corners : corners[..<5] + [Vertex(84, -232)] + corners[9...]
      canvas.scale(x: random(0.8, 1.3), y: 1)
      let body: Outline = .lines(jagged(shape, 0.06, depth: 3))
      canvas.fill(body, .vertical([rock[0], rock[1], rock[1], rock[0]], -300, 30))
      canvas.clipped(to: body) {
        for x: Double in [-82, -55, -30, 92] {
          let crack: Outline = .lens(.zero, random(60, 95), random(2, 6))
          canvas.fill(crack.placed(at: Vertex(x, -185), angle: 1.58), .solid(rock[2], 0.6))
        }
        let edge: [Vertex] = jagged([Vertex(-5, -270), Vertex(10, -95), Vertex(70, 0)], 0.08)
        canvas.fill(.lines(edge + [Vertex(300, 0), Vertex(300, -270)]), .solid(rock[3], 0.6))
        for y: Double in [-92, -70, -42] {
          canvas.fill(.lens(Vertex(0, y), 260, 3), .solid(rock[2], 0.4))
        }
      }
    }
  }

  /// Looks up between sandstone walls. `stone` runs from the lit rim to the dark floor.
  func slotCanyon(stone: [Ink]) {
    canvas.flood(.vertical([0x3E9BE0, 0xCDEBF7, 0xFFF3D0], 0, 800))
    let course: Noise = noise()
    sweep(8) { (depth: Double) in
      for side: Double in [-1, 1] {
        let wall: Noise = noise()
        let edge: [Vertex] = stride(from: -80, through: 1200, by: 70).map { (y: Double) -> Vertex in
          let bends: Double = 130 * course.smooth(y / 260 + depth * 0.9)
          let gap: Double = mix(55, width * 0.46, pow(depth, 1.3)) - y * 0.09 * (1 - depth)
          return at(bends + side * (gap + 45 * wall.smooth(y / 170)), y)
        }
        var face: Outline = .spline(edge)
        face.segments += [.line(at(side * width, 1200)), .line(at(side * width, -80))]
        let tone: Double = depth * 0.8 + side * 0.05
        canvas.fill(
          face, .vertical([stone.blend(at: tone), stone.blend(at: tone + 0.25)], 0, 1000))
        for inset: Double in [5, 24] {
          let seam: Outline = Outline.spline(edge).placed(at: Vertex(side * inset, inset))
          canvas.stroke(seam, 60 / (inset + 10), .solid(stone.blend(at: tone - 0.2), 0.25))
        }
      }
    }
    glow(at(0, 330), 330, stone[0].opacity(0.3), squash: 1.7)
  }

  func savanna() {
    let mood: Mood = .ember
    sky(mood, horizon: 780)
    sun(mood, at(90, 590), 190)
    wisps(mood, 150, 680)
    ridge(765, relief: 34, mood.land[1], haze: mood.land[0])
    ridge(815, relief: 12, mood.land[2], haze: mood.land[1])
    birds(at(270, 300), mood.land[3])
    acacia(at(560, 825), scale: 0.3, mood.land[3])
    acacia(at(-130, 890), scale: 1.1, mood.shade)
    let giraffe: Outline = """
      M-30 0 L-29 -40 L-32 -66 Q-28 -80 -8 -84 L8 -94 L36 -152 L36 -163 L41 -157 L58 -146 L56 -141
      L43 -143 L24 -84 L22 -62 L25 0 L21 0 L15 -54 L10 0 L6 0 L7 -57 L-14 -57 L-19 -36 L-14 0 L-18 0
      L-24 -38 L-26 0 Z
      """
    canvas.fill(giraffe.placed(at: at(170, 882), scale: .one * 1.3), .solid(mood.shade))
    canvas.fill(giraffe.placed(at: at(290, 882), scale: Vertex(-0.8, 0.8)), .solid(mood.shade))
    ridge(880, relief: 8, mood.shade, haze: mood.shade)
    grass(882, height: 55, count: 220, [mood.shade])
  }

  private func acacia(_ root: Vertex, scale: Double, _ ink: Ink) {
    canvas.placed(at: root, scale: scale) {
      for twig in bough(.zero, 140, -1.6, depth: 4, ink) where twig.y < -290 {
        for _ in 0..<4 {
          let spot: Vertex = twig + Vertex(random(-45, 45), random(-14, 6))
          canvas.fill(.lens(spot, random(25, 60), random(4, 10)), .solid(ink))
        }
      }
    }
  }
}
