import Drawing
import Glibc

extension Stage {
  func openSea(_ mood: Mood) {
    sky(mood, horizon: 570)
    sun(mood, at(70, mood.isNight ? 330 : 480), 74)
    wisps(mood, 100, 520)
    sea(mood, horizon: 570)
    glitter(mood.light, x: at(70, 0).x, horizon: 570)
    sailboat(at(-170, 690), scale: 1.5, mood)
    sailboat(at(280, 592), scale: 0.45, mood)
  }

  func palmShore(_ mood: Mood) {
    sky(mood, horizon: 720)
    sun(mood, at(60, 640), 62)
    wisps(mood, 200, 640)
    sea(mood, horizon: 720)
    glitter(mood.light, x: at(60, 0).x, horizon: 720)
    canvas.fill(ground(profile { 915 + 130 * pow($0 / width, 2) }), .solid(mood.shade))
    palm(at(-310, 990), crown: at(-120, 340), reach: 205, mood.shade)
    palm(at(-350, 990), crown: at(-400, 590), reach: 150, mood.shade)
    palm(at(400, 1040), crown: at(290, 490), reach: 150, mood.shade)
  }

  func lighthouse(_ mood: Mood) {
    let lamp: Vertex = at(-70, 300)
    sky(mood, horizon: 720)
    if !mood.isNight {
      cumulus(at(260, 715), 420, 0xFFFDF5, mood.sky[2])
      cumulus(at(-470, 560), 300, 0xFFFDF5, mood.sky[2])
      birds(at(190, 290), mood.land[3])
    }
    sea(mood, horizon: 720)
    canvas.placed(at: lamp) {
      let beam: Paint = .linear(
        [0xFFE9A8, Ink.white.opacity(0)], from: Vertex(-900, 0), to: Vertex(800, 0))
      if mood.isNight { canvas.fill("M0 -9 L800 -150 L800 70 L0 9 Z", beam) }
      tower(mood)
      if mood.isNight { glow(.zero, 170, 0xFFE9A8) }
    }
    sweep(3) { (depth: Double) in
      let top: Double = mix(672, 900, depth)
      let brink: Double = mix(40, -230, depth)
      let shelf: [Vertex] = jagged([Vertex(-20, top - 20), at(brink, top)], 0.02)
      let foot: Vertex = at(brink + 290, top + 190)
      let cliff: [Vertex] = jagged([at(brink, top), at(brink + 110, top + 120), foot], 0.2)
      let rock: Outline = .lines(shelf + cliff + [Vertex(-20, foot.y + 40)])
      for _ in 0..<14 {
        canvas.fill(
          .lens(near(foot - Vertex(60, -8), 22), random(60, 170), 2.5), .solid(mood.light, 0.3))
      }
      let stone: Ink = mood.isNight ? mood.land[1] : 0xD9B48F
      canvas.fill(
        rock,
        .vertical([stone.mixed(with: mood.land[3], depth * 0.6), mood.land[3]], top, foot.y + 40))
      canvas.clipped(to: rock) {
        for x: Double in stride(from: 0, to: foot.x, by: 42) {
          let cleft: Outline = shard(
            Vertex(x, top + random(-20, 70)), Vertex(random(0, 60), 230), breadth: random(15, 45))
          canvas.fill(cleft, .solid(mood.shade, random(0.15, 0.4)))
        }
        let turf: [Vertex] = jagged(
          [Vertex(-20, top + 55), at(brink + 70, top + 14)], 0.05, depth: 6)
        let green: [Ink] = [mood.isNight ? mood.land[2] : 0x7DB84F, mood.land[3]]
        canvas.fill(
          .lines(turf + [at(brink, 0), .zero]), .vertical(green, top - 20 - depth * 40, top + 110))
      }
    }
  }

  /// Draws around the lamp, which is at the origin.
  private func tower(_ mood: Mood) {
    let shaft: Outline = "M-29 34 L29 34 L52 390 L-52 390 Z"
    let wall: Ink = mood.isNight ? 0xB9CBE6 : 0xFFFAF0
    let trim: Ink = mood.isNight ? 0xB03A52 : 0xE5413B
    canvas.fill(.box(-170, 322, 130, 68), .solid(wall.mixed(with: mood.land[1], 0.25)))
    canvas.fill("M-182 324 L-156 286 L-40 286 L-40 324 Z", .solid(trim))
    canvas.fill(shaft, .solid(wall))
    canvas.clipped(to: shaft) {
      for y: Double in [88, 206, 324] { canvas.fill(.box(-60, y, 120, 58), .solid(trim)) }
      let round: [Ink] = [0.1, 0, 0.15, 0.55].map(mood.shade.opacity)
      canvas.flood(.linear(round, from: Vertex(-48, 0), to: Vertex(48, 0)))
    }
    for spot: Vertex in [Vertex(-6, 54), Vertex(-6, 166), Vertex(-146, 338), Vertex(-104, 338)] {
      canvas.fill(.box(spot.x, spot.y, 12, 20), mood.isNight ? 0xFFD27A : .solid(mood.land[3]))
    }
    canvas.fill(.box(-21, -22, 42, 48), 0xFFE9A8)
    let frame: Outline = """
      M-21 -22 L-21 26 M0 -62 L0 26 M21 -22 L21 26 M-40 26 L-40 8 L40 8 L40 26
      """
    canvas.stroke(frame, 2.6, .solid(mood.shade))
    canvas.fill("M-29 -20 Q0 -74 29 -20 Z M-44 24 L44 24 L31 40 L-31 40 Z", .solid(mood.shade))
  }

  /// Surf and parasols, seen from above.
  func beach(tilt: Double) {
    canvas.flood(0xF6DFB8)
    canvas.placed(at: at(0, 500), angle: tilt) {
      let water: [Ink] = [0xDDC49A, 0xA8E3D0, 0x4FCBC4, 0x17A5B5, 0x0B7C9E, 0x085A85]
      sweep(6) { (depth: Double) in
        let surf: Noise = noise()
        let y: Double = mix(150, -420, pow(depth, 1.5))
        let edge: [Vertex] = stride(from: -1000, through: 1000, by: 7).map {
          Vertex($0, y + 38 * surf.smooth($0 / 210) + 9 * surf.rough($0 / 40, octaves: 3))
        }
        let sheet: Outline = .lines(edge + [Vertex(1000, -1000), Vertex(-1000, -1000)])
        canvas.fill(sheet, .solid(water.blend(at: depth), depth > 0.3 ? 0.72 : 0.9))
        guard depth > 0, depth < 0.5 else { return }
        for reach: Double in [9, 18, 34, 56] {
          let lace: Noise = noise()
          let back: [Vertex] = edge.map {
            $0 - Vertex(0, reach * (1 + lace.smooth($0.x / 26) * 0.5))
          }
          canvas.fill(.lines(edge + back.reversed()), .solid(.white, reach < 10 ? 0.9 : 0.22))
        }
      }
      sweep(7) { (share: Double) in
        parasol(Vertex(mix(-620, 620, share), random(250, 390)))
      }
      canvas.placed(at: Vertex(110, -220), angle: 0.5) {
        let hull: Outline = "M-60 -18 Q20 -32 70 0 Q20 32 -60 18 Z"
        canvas.fill(hull.placed(at: Vertex(26, 24)), .solid(0x04405F, 0.35))
        canvas.fill(hull, 0xFFFFFF)
        canvas.fill(hull.placed(at: Vertex(-4, 0), scale: Vertex(0.8, 0.7)), 0xD9975A)
        canvas.stroke("M-24 -16 L-24 16 M14 -14 L14 14", 8, 0xFFFFFF)
      }
    }
  }

  private func parasol(_ center: Vertex) {
    let inks: [Ink] = [0xF2545B, 0xFFB330, 0x1C7FB5, 0xFF7F6B]
    canvas.placed(at: center, angle: random(-0.3, 0.3)) {
      canvas.fill(.box(-72, -6, 34, 76), .solid(pick(inks), 0.85))
      canvas.fill(.disc(Vertex(20, 18), 48), .solid(0x8A6A55, 0.3))
      let stripe: Ink = pick(inks)
      for index in 0..<10 {
        let angle: Double = Double(index) * .pi / 5
        let panel: Outline = .lines([.zero, .polar(50, angle), .polar(50, angle + .pi / 5)])
        canvas.fill(panel, .solid(index % 2 == 0 ? stripe : .white))
      }
    }
  }
}
