import Drawing
import Glibc

extension Stage {
  /// Points along a height function, from just outside the left edge to just outside the right.
  func profile(step: Double = 6, _ height: (Double) -> Double) -> [Vertex] {
    stride(from: -step, to: width + 2 * step, by: step).map { Vertex($0, height($0)) }
  }

  /// Everything below a line that runs from left to right.
  func ground(_ edge: [Vertex]) -> Outline {
    let bottom: Double = Stage.height + 10
    return .lines(edge + [Vertex(edge[edge.count - 1].x, bottom), Vertex(edge[0].x, bottom)])
  }

  /// A craggy range around the height `y`, which fades from `ink` into `haze` at its foot.
  func ridge(_ y: Double, relief: Double, _ ink: Ink, haze: Ink) {
    let crags: Noise = noise()
    let edge: [Vertex] = profile { y + relief * crags.rough($0 / (relief * 2.6 + 90)) }
    canvas.fill(ground(edge), .vertical([ink, haze], y - relief * 0.5, y + relief + 90))
  }

  /// A line through the corners, broken up by midpoint displacement like the edge of a rock.
  func jagged(_ corners: [Vertex], _ roughness: Double = 0.16, depth: Int = 4) -> [Vertex] {
    guard depth > 0 else { return corners }
    var points: [Vertex] = [corners[0]]
    for index in 1..<corners.count {
      let run: Vertex = corners[index] - corners[index - 1]
      let aside: Vertex = Vertex(-run.y, run.x) * random(-roughness, roughness)
      let middle: Vertex = corners[index] - run * random(0.4, 0.6)
      points += [middle + aside, corners[index]]
    }
    return jagged(points, roughness, depth: depth - 1)
  }

  /// A snowy mountain, lit from the left.
  func peak(_ apex: Vertex, foot: Double, _ mood: Mood, snow: Ink) {
    let rise: Double = foot - apex.y
    let left: [Vertex] = jagged([apex, apex + Vertex(-1.35, 1) * rise], 0.11, depth: 6)
    let right: [Vertex] = jagged([apex, apex + Vertex(1.35, 1) * rise], 0.11, depth: 6)
    let body: Outline = .lines(left.reversed() + right)
    let rock: Ink = mood.land.blend(at: 0.3)
    let shadow: Paint = .solid(mood.land.blend(at: 0.62).mixed(with: mood.sky[0], 0.45), 0.72)
    canvas.fill(body, .vertical([snow, snow.mixed(with: rock, 0.15), rock], apex.y, foot))
    canvas.clipped(to: body) {
      for _ in 0..<22 {
        let top: Vertex = apex + Vertex(random(-0.7, 0.7), random(0.2, 0.7)) * rise
        let fall: Vertex = Vertex(top.x - apex.x, rise * 0.6) * random(0.3, 0.7)
        canvas.fill(shard(top, fall, breadth: rise * 0.07), .solid(mood.land.blend(at: 0.42), 0.7))
      }
      for index in [9, 17, 27, 38] {
        let fall: Vertex = Vertex(random(-0.2, 0.1), 0.6) * rise
        canvas.fill(shard(left[index], fall, breadth: rise * 0.12), shadow)
      }
      let bends: [Vertex] = [.zero, Vertex(-0.05, 0.22), Vertex(0.16, 0.5), Vertex(-0.1, 1)]
      let spine: [Vertex] = jagged(bends.map { apex + $0 * rise }, 0.2)
      let beyond: [Vertex] = [apex + Vertex(2, 1) * rise, apex + Vertex(1, -0.5) * rise]
      canvas.fill(.lines(spine + beyond), shadow)
      for index in [11, 20, 31] {
        let fall: Vertex = Vertex(random(0, 0.2), 0.45) * rise
        canvas.fill(shard(right[index], fall, breadth: rise * -0.08), .solid(snow, 0.3))
      }
      let haze: [Ink] = [0, 0.08, 0.35, 0.85].map(mood.land[0].opacity)
      canvas.flood(.vertical(haze, apex.y + rise * 0.3, foot))
    }
  }

  /// A rough splinter that hangs from `top`.
  func shard(_ top: Vertex, _ fall: Vertex, breadth: Double) -> Outline {
    let belly: Vertex = top + fall * 0.45 + Vertex(breadth, 0)
    return .lines(jagged([top, top + fall, belly, top], 0.14, depth: 3))
  }
}
