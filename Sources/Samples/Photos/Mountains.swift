import Drawing
import Glibc

extension Stage {
  func ridges(_ mood: Mood) {
    sky(mood, horizon: 480)
    sun(mood, at(random(-150, 150), 330), 58)
    wisps(mood, 90, 330)
    birds(at(-150, 250), mood.land[2])
    sweep(7) { (depth: Double) in
      let ink: Ink = mood.land.blend(at: depth * 0.82)
      let haze: Ink = mood.land.blend(at: depth * 0.82 - 0.22).mixed(with: mood.haze, 0.3)
      ridge(mix(440, 850, pow(depth, 1.2)), relief: mix(60, 105, depth), ink, haze: haze)
    }
    valleyForest(980, treeHeight: 85, .solid(mood.shade))
  }

  func alpineLake(_ mood: Mood, snow: Ink) {
    lake(mood, shore: 610) {
      sky(mood, horizon: 560)
      wisps(mood, 90, 300)
      ridge(470, relief: 80, mood.land[0], haze: mood.haze)
      for x: Double in [-1150, 1100, -700, 760, 330, -380] where abs(x) < width / 2 + 300 {
        peak(at(x, random(270, 370)), foot: 620, mood, snow: snow)
      }
      peak(at(-20, 190), foot: 620, mood, snow: snow)
      ridge(592, relief: 20, mood.land[2], haze: mood.land[1])
      valleyForest(608, treeHeight: 60, .vertical([mood.land[3], mood.shade], 480, 620))
    }

  }

  func fogForest(_ mood: Mood) {
    sky(mood, horizon: 420)
    sun(mood, at(110, 215), 46)
    ridge(330, relief: 90, mood.land[0], haze: mood.haze)
    birds(at(-120, 170), mood.land[2])
    sweep(5) { (depth: Double) in
      let hill: Noise = noise()
      let y: Double = mix(430, 1010, pow(depth, 1.15))
      let height: Double = mix(62, 300, depth * depth)
      let ink: Ink = mood.land.blend(at: mix(0.18, 1, depth))
      let fog: Ink = ink.mixed(with: mood.land[0], mix(1, 0.1, depth * depth))
      let edge: [Vertex] = profile { y + 55 * hill.smooth($0 / 380) }
      forest(edge, treeHeight: height, .vertical([ink, fog], y - height * 0.6, y + 130))
      if depth < 1 { glow(anywhere(y + 50, y + 90), 620, mood.haze.opacity(0.55), squash: 0.2) }
    }
  }

  func volcano() {
    let mood: Mood = .frost
    let cone: Outline = """
      M-760 700 C-360 620 -170 440 -62 322 L-36 316 L-14 325 L20 315 L58 322
      C170 440 360 620 760 700 Z
      """
    lake(mood, shore: 700) {
      sky(mood, horizon: 640)
      canvas.fill(.disc(at(170, 340), 135), .vertical([0xF2586A, 0xFFB39C], 200, 480))
      canvas.placed(at: at(0, 0)) {
        canvas.fill(cone, .vertical([mood.land[3], mood.land[2], mood.land[0]], 380, 720))
        canvas.clipped(to: cone) {
          var snow: [Vertex] = [Vertex(300, 300), Vertex(-300, 300)]
          sweep(23) { (share: Double) in
            let fall: Double = snow.count % 2 == 0 ? random(0.55, 0.75) : random(0.85, 1.1)
            snow.append(Vertex(0, 300) + Vertex(mix(-260, 260, share), 195) * fall)
          }
          canvas.fill(.lines(jagged(snow, 0.08, depth: 2)), 0xFFF8F6)
          canvas.fill("M-14 300 Q-40 520 -260 700 L-800 700 L-300 300", .solid(mood.land[2], 0.3))
        }
      }
      wisps(mood, 480, 620)
      ridge(684, relief: 20, mood.land[2], haze: mood.land[1])
    }
    let bark: Ink = 0x3A2238
    let twigs: [Vertex] =
      bough(at(-700, 30), 170, 0.25, depth: 4, bark)
      + bough(at(-690, 200), 110, 0.5, depth: 3, bark)
    for twig in twigs {
      for _ in 0..<2 {
        let spot: Vertex = near(twig, 36)
        canvas.fill(rosette(spot, random(12, 21)), .solid(pick([0xFFC4D4, 0xFF9FBB, 0xFFE6EC])))
        canvas.fill(.disc(spot, 3.4), 0xD9467A)
      }
    }
  }

  /// Woods that climb from the height `y` at the centre towards both sides.
  func valleyForest(_ y: Double, treeHeight: Double, _ paint: Paint) {
    let edge: [Vertex] = profile { y - treeHeight * pow(abs($0 / width * 2 - 1), 1.5) }
    forest(edge, treeHeight: treeHeight, paint)
  }
}
