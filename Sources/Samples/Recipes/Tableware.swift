import Drawing
import Glibc

/// The pieces of a meal seen from above, lit from the top left.
extension Stage {
  /// Lays a table, and runs `dish` with the origin at the centre of the place setting.
  /// The bottom left stays dark and bare, because a row's title goes there.
  func table(_ wood: Ink, cloth: Ink, dish: () -> Void) {
    canvas.flood(.vertical([wood, wood.mixed(with: 0x000000, 0.4)], 0, 1000))
    for _ in 0..<70 {
      canvas.fill(
        .lens(anywhere(), random(150, 500), random(1, 3)), .solid(pick([0x000000, .white]), 0.04))
    }
    canvas.placed(at: at(660, random(440, 620)), angle: random(-0.35, 0.35)) {
      piece(.box(-330, -400, 700, 800), .solid(cloth))
      for y: Double in [-364, -342, 333, 355] {
        canvas.fill(.box(-330, y, 700, 9), .solid(wood, 0.45))
      }
    }
    canvas.placed(at: at(200, 490), dish)
  }

  /// A shape with the small shadow that lifts it off what is below.
  func piece(_ shape: Outline, _ paint: Paint, lift: Double = 6) {
    let steps: Int = 2 + Int(lift / 3)
    sweep(steps) { (share: Double) in
      let offset: Vertex = Vertex(0.6, 1) * lift * mix(0.4, 1.6, share)
      canvas.fill(shape.placed(at: offset), .solid(0x1F0D05, 0.34 / Double(steps)))
    }
    canvas.fill(shape, paint)
  }

  /// A plate, or a bowl if it has a `filling`, which runs from its centre to its edge.
  func crockery(_ glaze: Ink, at center: Vertex = .zero, radius: Double = 410, filling: [Ink] = [])
  {
    let dim: Ink = glaze.mixed(with: 0x4A3020, 0.2)
    let (top, bottom): (Double, Double) = (center.y - radius, center.y + radius)
    piece(.disc(center, radius), .solid(glaze), lift: 8 + radius / 30)
    let well: Outline = .disc(center, radius * (filling.isEmpty ? 0.8 : 0.94))
    canvas.fill(well, .vertical([dim, glaze.mixed(with: dim, 0.3)], top, bottom))
    guard !filling.isEmpty else { return }
    canvas.fill(
      .disc(center, radius * 0.86), .radial(filling, center: center, radius: radius * 0.86))
  }

  /// A fork or a spoon, at the right of the plate.
  func cutlery(fork: Bool) {
    let handle: Outline = "M-9 -110 L9 -110 L19 270 C19 300 -19 300 -19 270 Z"
    let tines: Outline = """
      M-9 -100 C-9 -130 -42 -130 -42 -180 L-36 -300 L-27 -300 L-23 -195 L-17 -195 L-15 -300 L-6 -300
      L-3 -195 L3 -195 L6 -300 L15 -300 L17 -195 L23 -195 L27 -300 L36 -300 L42 -180
      C42 -130 9 -130 9 -100 Z
      """
    let brass: [Ink] = [0xC9963F, 0xFBE3A0, 0xD9A850, 0xF2CF80]
    canvas.placed(at: Vertex(540, 50), angle: 0.14) {
      piece(handle, .vertical(brass, -300, 300))
      piece(fork ? tines : .oval(Vertex(0, -195), 62, 92), .vertical(brass, -300, 300))
    }
  }

  /// Spreads `count` things evenly over a disc, each with its own origin and turn.
  func scatter(_ count: Int, within radius: Double, at center: Vertex = .zero, _ thing: () -> Void)
  {
    let start: Double = random(0, 6)
    for index in 0..<count {
      let reach: Double = radius * sqrt((Double(index) + 0.5) / Double(count))
      let spot: Vertex = center + .polar(reach, start + Double(index) * Stage.goldenAngle)
      canvas.placed(
        at: near(spot, radius * 0.07), scale: random(0.88, 1.1), angle: random(-0.9, 0.9), thing)
    }
  }

  /// Seeds, pepper or chopped herbs.
  func sprinkle(_ count: Int, within radius: Double, size: Double, _ inks: [Ink]) {
    for _ in 0..<count {
      let speck: Outline = .lens(.zero, size * random(0.6, 1.3), size * 0.5)
      canvas.fill(speck.placed(at: near(.zero, radius), angle: random(0, 3)), .solid(pick(inks)))
    }
  }

  /// A small bowl at the top left, heaped with one ingredient, with some spilled beside it.
  func sideBowl(_ glaze: Ink, count: Int, _ thing: () -> Void) {
    let center = Vertex(random(-760, -630), random(-250, -170))
    crockery(glaze, at: center, radius: 160)
    scatter(count, within: 100, at: center, thing)
    for angle: Double in [-0.4, 1.1, 2.6] {
      let spot: Vertex = center + .polar(random(225, 280), angle + random(-0.3, 0.3))
      canvas.placed(at: spot, angle: random(-1, 1), thing)
    }
  }

  func herbLeaf() {
    let leaf: Outline = "M-52 0 C-40 -44 22 -42 58 0 C22 42 -40 44 -52 0 Z"
    canvas.rotate(random(-1, 1))
    piece(leaf, .vertical([0x6CC04A, 0x23803A], -30, 30), lift: 4)
    canvas.stroke(
      "M-58 0 L42 0 M-4 -19 L-26 0 L-4 19 M22 -14 L2 0 L22 14", 2.2, .solid(0xC9F09A, 0.6))
  }

  /// A round, glossy fruit. `skin` runs from light to shade.
  func fruit(_ radius: Double, _ skin: [Ink]) {
    piece(
      .disc(.zero, radius), .radial(skin, center: .one * radius * -0.35, radius: radius * 1.4),
      lift: 4)
    canvas.fill(.oval(.one * radius * -0.38, radius * 0.2, radius * 0.13), .solid(.white, 0.5))
  }

  func tomato() {
    fruit(44, [0xFF6A45, 0xC41E1E])
    canvas.fill(rosette(Vertex(6, 4), 16, petals: 6), 0x3A7D2C)
  }

  func blueberry() {
    fruit(26, [0x6C82D1, 0x232A66])
    canvas.fill(rosette(Vertex(4, 4), 8), 0x1A1C47)
  }

  func strawberry() {
    let berry: Outline = "M0 -62 C26 -58 50 0 46 26 C42 58 -42 58 -46 26 C-50 0 -26 -58 0 -62 Z"
    piece(
      berry, .radial([0xFF6458, 0xE52638, 0xA80F28], center: Vertex(-10, -4), radius: 66), lift: 4)
    var seeds = Outline()
    for index in 1...16 {
      let spot: Vertex = .polar(9 * sqrt(Double(index)), Double(index) * Stage.goldenAngle)
      seeds += .oval(spot * Vertex(0.88, 1.15), 1.8, 3.2)
    }
    canvas.fill(seeds, 0xFFD98A)
  }

  func egg(white: Outline) {
    piece(white, .radial([0xFFFFFF, 0xFFFDF5, 0xF5E3C8], center: .zero, radius: 105), lift: 4)
    fruit(41, [0xFFCB2E, 0xF58A0C])
  }

  /// Loops of noodle around the origin, heaped towards the middle.
  func noodles(radius: Double, count: Int, _ inks: [Ink]) {
    sweep(count) { (share: Double) in
      let center: Vertex = near(.zero, radius * 0.22)
      let reach: Double = radius * mix(0.82, 0.14, share * share)
      let start: Double = random(0, 7)
      let loop: [Vertex] = (0...5).map {
        center + .polar(reach * random(0.94, 1.06), start + Double($0) * 0.62)
      }
      canvas.stroke(.spline(loop), 18, .solid(inks[0]))
      canvas.stroke(.spline(loop), 12, .solid(inks.blend(at: random(0.5, 1))))
    }
  }
}
