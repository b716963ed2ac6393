import Drawing
import Imaging

extension Artwork {
  static let symbols: [Artwork] = [
    symbol("bolt") { $0.solid(bolt) },
    symbol("flame") {
      $0.solid(
        """
        M45 8 C58 14 65 28 65 43 C70 41 73 37 74 32 C80 41 82 51 82 61 C82 79 68 91 50 91
        C32 91 18 79 18 62 C18 38 46 32 45 8 Z
        """)
      $0.cut("M50 52 C55 60 64 65 64 73 C64 80 58 84 50 84 C42 84 36 80 36 73 C36 65 47 62 50 52 Z")
    },
    symbol("hare") {
      $0.solid(
        """
        M27 88 C12 78 16 50 43 49 C51 48 55 48 59 44 C59 35 66 31 73 33 C82 35 92 44 91 50
        C90 55 82 57 75 58 C76 66 73 72 71 76 L71 83 C79 82 81 87 79 88 Z
        """)
      $0.solid("M65 38 C53 33 44 22 43 12 C55 13 64 24 67 36 Z")
      $0.solid("M72 35 C66 26 64 15 68 7 C76 14 77 26 73 35 Z")
      $0.solid(.disc(Vertex(12, 76), 5))
      $0.cut(.disc(Vertex(77, 44), 2.8))
      $0.groove("M39 64 C51 62 58 71 53 81 Q61 81 62 90")
    },
    symbol("tortoise") {
      $0.solid("M13 60 C13 13 73 13 73 60 Z")
      $0.solid("M70 61 C79 58 76 39 87 39 C97 39 99 52 88 53 C85 61 81 66 72 66 L5 66 L14 59 Z")
      $0.line("M25 66 L22 75 M61 66 L64 75", width: 13)
      $0.groove(
        "M9 58 L75 58 M35 35 L51 35 L56 47 L51 58 M35 58 L30 47 L35 35 L29 24 M51 35 L57 24")
      $0.groove("M30 47 L12 44 M56 47 L72 44")
      $0.cut(.disc(Vertex(88, 45), 2.2))
    },
    symbol("guitars") { (pen: SymbolPen) in
      pen.canvas.placed(at: Vertex(27, 71), angle: 0.14) {
        pen.guitar(
          """
          M0 -22 C12 -22 15 -15 12 -7 C10 -1 18 2 18 10 C18 24 -18 24 -18 10 C-18 2 -10 -1 -12 -7
          C-15 -15 -12 -22 0 -22 Z
          """)
        pen.cut(.disc(Vertex(0, -5), 5.5))
      }
      pen.canvas.placed(at: Vertex(72, 71), angle: 0.14) {
        pen.guitar(
          """
          M0 -12 Q9 -10 11 -19 C17 -13 11 -7 11 -3 C11 2 17 5 17 11 C17 24 -17 24 -17 11
          C-17 5 -11 2 -11 -3 C-11 -9 -18 -17 -11 -25 Q-10 -11 0 -12 Z
          """)
        pen.groove("M-4 -3 L4 -3 M-4 4 L4 4")
      }
    },
    symbol("music list") {
      $0.line("M10 22 L46 22 M10 42 L46 42 M10 62 L32 62 M66 74 L66 14")
      $0.solid("M66 12 C70 24 92 24 89 46 C85 36 76 34 66 32 Z")
      $0.solid(Outline.oval(.zero, 13, 10).placed(at: Vertex(55, 77), angle: -0.4))
    },
    symbol("bell") {
      $0.solid(
        "M50 17 C68 17 73 32 73 46 C73 60 79 65 85 73 L15 73 C21 65 27 60 27 46 C27 32 32 17 50 17 Z"
      )
      $0.solid("M41 83 L59 83 C57 93 43 93 41 83 Z")
      $0.solid(.disc(Vertex(50, 13), 4))
      $0.groove("M36 46 Q36 33 44 29")
    },
    symbol("sun") { (pen: SymbolPen) in
      pen.solid(.disc(middle, 19))
      for index in 0..<10 {
        let angle: Double = (Double(index) + 0.5) * .pi / 5
        pen.line(.lines([middle + .polar(33, angle), middle + .polar(42, angle)]))
      }
    },
    symbol("moon") {
      $0.solid(
        """
        M40 13 C22 18 11 33 11 50 C11 72 28 89 50 89 C67 89 82 78 87 61 C54 76 25 46 40 13 Z
        """)
      $0.solid("M70 19 Q71 29 81 30 Q71 31 70 41 Q69 31 59 30 Q69 29 70 19 Z")
    },
    symbol("star") {
      let corners: [Vertex] = (0...10).map { (index: Int) -> Vertex in
        Vertex(50, 54) + .polar(index % 2 == 0 ? 44 : 21, (Double(index) - 2.5) * .pi / 5)
      }
      $0.solid(.lines(corners))
    },
    symbol("heart") {
      $0.solid(
        """
        M50 86 C32 73 10 58 10 38 C10 14 41 9 50 31 C59 9 90 14 90 38 C90 58 68 73 50 86 Z
        """)
    },
    symbol("bolt in a circle") {
      let small: Outline = bolt.placed(at: middle * 0.4, scale: .one * 0.6)
      $0.solid(.disc(middle, 41))
      $0.cut(small)
      $0.groove(small)
    },
    symbol("airplane") { (pen: SymbolPen) in
      let half: Outline = """
        M0 -50 Q5 -47 5 -34 L5 -17 L42 7 L42 13 L5 3 L3 29 L16 39 L16 43 L0 39 Z
        """
      for side: Double in [-1, 1] {
        pen.solid(half.placed(at: Vertex(52, 48), scale: Vertex(side, 1), angle: .pi / 4))
      }
    },
    symbol("car") {
      $0.solid(
        """
        M6 66 L6 54 Q6 47 14 46 L23 31 Q26 26 32 26 L55 26 Q61 26 64 31 L73 45 L86 48 Q94 50 94 58
        L94 66 Z
        """)
      $0.cut(
        "M22 45 L29 33 Q30 31 33 31 L42 31 L42 45 Z M47 31 L55 31 Q58 31 59 33 L67 45 L47 45 Z")
      $0.wheels(at: [26, 74], y: 68)
    },
    symbol("bus") {
      $0.solid("M6 70 L6 30 Q6 23 13 23 L82 23 Q89 23 90 30 L94 52 L94 70 Z")
      for x: Double in [11, 31, 51] { $0.cut(.box(x, 30, 15, 18)) }
      $0.cut("M71 30 L85 30 L89 54 L80 54 L71 48 Z")
      $0.wheels(at: [27, 71], y: 72)
    },
  ]

  private static let middle: Vertex = Vertex(50, 50)
  private static let bolt: Outline = "M45 9 L68 9 L56 40 L77 40 L38 92 L46 55 L25 55 Z"

  private static func symbol(_ title: String, draw: @escaping @Sendable (SymbolPen) -> Void)
    -> Artwork
  {
    Artwork(title, PixelSize(width: 200, height: 200)) { (stage: Stage) in
      stage.canvas.scale(Stage.height / 100)
      draw(SymbolPen(canvas: stage.canvas))
    }
  }
}

/// Draws on a square of 100 units, with the colour and weights that all symbols share.
private struct SymbolPen {
  private static let accent: Paint = 0x0A84FF
  let canvas: Canvas

  /// A filled shape, whose outline rounds its corners.
  func solid(_ shape: Outline) {
    canvas.fill(shape, Self.accent)
    line(shape, width: 5)
  }

  func line(_ path: Outline, width: Double = 7.5) { canvas.stroke(path, width, Self.accent) }

  func cut(_ shape: Outline) { canvas.erasing { canvas.fill(shape, Self.accent) } }

  func groove(_ path: Outline) { canvas.erasing { line(path, width: 3.2) } }

  func wheels(at axles: [Double], y: Double) {
    for x in axles {
      cut(.disc(Vertex(x, y), 13.5))
      line(.disc(Vertex(x, y), 6.8), width: 6.8)
    }
  }

  /// Adds a neck, head and bridge to a body that is centred on the origin.
  func guitar(_ body: Outline) {
    solid(body)
    line("M0 -12 L0 -54", width: 6)
    solid("M-2.5 -52 L-3 -63 L3 -63 L2.5 -52 Z")
    line("M-7 -61 L7 -61 M-7 -55 L7 -55", width: 3)
    groove("M-6 12 L6 12")
  }
}
