import Drawing
import Glibc

extension Stage {
  /// A conifer, with more boughs the taller it is.
  func pine(_ foot: Vertex, _ height: Double) -> Outline {
    let tiers = Int(sqrt(height) * 0.9)
    let gap: Double = 0.9 * height / Double(tiers)
    func side(_ direction: Double) -> [Vertex] {
      var points: [Vertex] = []
      for tier in 1...tiers {
        let y: Double = gap * (Double(tier) + random(-0.2, 0.2)) - height
        let reach: Double = direction * gap * Double(tier) * random(0.17, 0.28)
        points.append(foot + Vertex(reach, y))
        if height > 150 { points.append(foot + Vertex(reach * 0.7, y + gap * 0.25)) }
        points.append(foot + Vertex(reach * 0.32, y - gap * 0.05))
      }
      return points + [foot + Vertex(direction * height * 0.012, height * 0.05)]
    }
    return .lines([foot - Vertex(0, height)] + side(1) + side(-1).reversed())
  }

  /// A wooded slope along `edge`.
  func forest(_ edge: [Vertex], treeHeight: Double, _ paint: Paint) {
    var next: Double = -.infinity
    for point in edge where point.x >= next {
      let foot: Vertex = point + Vertex(0, treeHeight * 0.22)
      canvas.fill(pine(foot, treeHeight * random(0.6, 1.25)), paint)
      next = point.x + treeHeight * random(0.1, 0.3)
    }
    canvas.fill(ground(edge), paint)
  }

  /// A tapering blade from `root` to `tip`, bowed towards `bend`.
  func blade(_ root: Vertex, _ bend: Vertex, _ tip: Vertex, _ breadth: Double) -> Outline {
    let side = Vertex(breadth / 2, 0)
    return Outline(segments: [
      .move(root - side), .curve(bend - side, bend - side, tip),
      .curve(bend + side, bend + side, root + side),
    ])
  }

  /// Blades rooted along the height `y`.
  func grass(_ y: Double, height: Double, count: Int, _ inks: [Ink]) {
    for _ in 0..<count {
      let root: Vertex = anywhere(y, y + 20)
      let tip: Vertex = Vertex(random(-0.3, 0.4), -1) * height * random(0.4, 1)
      let bend: Vertex = root + Vertex(0, tip.y * 0.6)
      canvas.fill(blade(root, bend, root + tip, 2 + height / 45), .solid(pick(inks)))
    }
  }

  func palm(_ root: Vertex, crown: Vertex, reach: Double, _ ink: Ink) {
    let bend = Vertex(mix(root.x, crown.x, 0.2), mix(root.y, crown.y, 0.6))
    canvas.fill(blade(root, bend, crown - Vertex(0, 8), reach * 0.11), .solid(ink))
    canvas.stroke(.lines([crown, crown + (bend - crown) * 0.4]), reach * 0.045, .solid(ink))
    sweep(10) { (turn: Double) in
      let side: Double = turn < 0.5 ? -1 : 1
      // Radians from straight up. A frond arches further over with every step.
      var lean: Double = abs(turn - 0.5) * 3.9 + random(-0.12, 0.12)
      let step: Double = reach * random(0.052, 0.064)
      var frond = Outline()
      var rib: [Vertex] = [crown]
      sweep(20) { (along: Double) in
        lean += (2.9 - lean) * 0.06 * along
        let heading: Double = side * lean - .pi / 2
        let spot: Vertex = rib[rib.count - 1] + .polar(step, heading)
        rib.append(spot)
        let length: Double = reach * (0.025 + 0.085 * sin(along * 2.8)) * random(0.85, 1.1)
        for spread: Double in [-0.55, 0.75] {
          let way: Vertex = .polar(1, heading + side * spread) + Vertex(0, 0.3)
          let leaflet: Outline = .lens(Vertex(length, 0), length, reach * 0.016)
          frond += leaflet.placed(at: spot, angle: atan2(way.y, way.x))
        }
      }
      canvas.fill(frond, .solid(ink))
      canvas.stroke(.lines(rib), reach * 0.014, .solid(ink))
    }
  }

  /// Draws a limb that forks `depth` more times, and returns the tips of its twigs.
  func bough(_ root: Vertex, _ length: Double, _ heading: Double, depth: Int, _ ink: Ink)
    -> [Vertex]
  {
    let tip: Vertex = root + .polar(length, heading)
    let limb: Outline = .lines(jagged([root, tip], 0.1, depth: 2))
    canvas.stroke(limb, 2.2 * pow(1.6, Double(depth)), .solid(ink))
    guard depth > 0 else { return [tip] }
    return [-1, 1].flatMap { (side: Double) -> [Vertex] in
      let turn: Double = side * random(0.25, 0.55)
      return bough(tip, length * random(0.62, 0.8), heading + turn, depth: depth - 1, ink)
    } + [tip]
  }

  /// Round petals about a centre, as one shape.
  func rosette(_ center: Vertex, _ radius: Double, petals: Int = 5) -> Outline {
    var shape = Outline()
    let petal: Outline = .oval(Vertex(0.52, 0), 0.5, 1.8 / Double(petals))
    let start: Double = random(0, 6)
    for index in 0..<petals {
      let angle: Double = start + 2 * .pi * Double(index) / Double(petals)
      shape += petal.placed(at: center, scale: .one * radius, angle: angle)
    }
    return shape
  }
}
