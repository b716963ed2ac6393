import Drawing
import Glibc

extension Stage {
  func pizza() {
    table(0x27505C, cloth: 0xF2E8D5) {
      piece(.disc(.zero, 435), .vertical([0xB57A45, 0x8F5A30], -400, 400), lift: 20)
      let crust: [Ink] = Array(repeating: 0xD9964A, count: 10) + [0xF7D08A, 0xD48A3C]
      piece(blob(.zero, 392, wobble: 0.018, lobes: 18), .radial(crust, center: .zero, radius: 398))
      for _ in 0..<46 {
        glow(.polar(random(350, 378), random(0, 7)), random(12, 28), Ink.opacity(0x6B2E10)(0.65))
      }
      canvas.fill(
        blob(.zero, 328, wobble: 0.03, lobes: 26), .vertical([0xE5482A, 0xC92E1C], -300, 300))
      sprinkle(150, within: 305, size: 13, [0xB52216, 0xF26A35])
      scatter(12, within: 275) {
        canvas.fill(blob(.zero, 64, wobble: 0.2), .solid(0xFFB057, 0.7))
        canvas.fill(
          blob(.zero, 54, wobble: 0.2), .radial([0xFFFDF0, 0xFFEBB8], center: .zero, radius: 60))
        for _ in 0..<2 { glow(near(.zero, 30), 20, Ink.opacity(0xD98A30)(0.6)) }
      }
      sweep(3) {
        canvas.stroke(
          .lines([.polar(385, 0.3 + $0 * 2.094), .polar(-385, 0.3 + $0 * 2.094)]), 4,
          .solid(0x6B1A0C, 0.4))
      }
      scatter(8, within: 265, herbLeaf)
      sprinkle(90, within: 300, size: 4, [0x3A4A1C])
      sideBowl(0xF2E8D5, count: 5, tomato)
    }
  }

  func pancakes() {
    table(0x7F78C9, cloth: 0xF9DDE0) {
      crockery(0xFFFCF5)
      let golden: [Ink] = [0xC9742A, 0xD98935, 0xCF7C2E, 0xE09A42, 0xE8A850, 0xFBDD9A]
      for center: Vertex in [Vertex(38, 44), Vertex(6, 20), Vertex(-14, -18)] {
        piece(
          blob(center, 268, wobble: 0.018, lobes: 12), .radial(golden, center: center, radius: 270),
          lift: 9)
      }
      let syrup: Outline = """
        M-150 -60 C-140 -190 60 -200 120 -110 C160 -50 130 0 190 60 C250 120 330 160 280 220
        C230 280 170 200 120 150 C70 100 40 190 -20 170 C-70 150 -40 100 -100 70 C-150 40 -155 -10 -150 -60 Z
        """
      canvas.fill(syrup, .solid(0x9C4210, 0.62))
      canvas.stroke(
        "M-128 -70 Q-116 -134 -44 -150 M196 92 Q250 134 268 170", 7, .solid(0xFFE6B8, 0.55))
      piece("M-66 -76 L26 -98 L50 -8 L-42 14 Z", .vertical([0xFFF5BF, 0xFFDE7A], -90, 10))
      scatter(7, within: 85, at: Vertex(-135, 105), blueberry)
      scatter(4, within: 65, at: Vertex(135, -150), blueberry)
      scatter(3, within: 60, at: Vertex(-190, 270), blueberry)
      canvas.placed(at: Vertex(60, -195), scale: 0.8, herbLeaf)
      sprinkle(220, within: 290, size: 2.4, [.white])
      sideBowl(0xFFFCF5, count: 16, blueberry)
      cutlery(fork: true)
    }
  }

  func ramen() {
    table(0xA8322D, cloth: 0x22304A) {
      crockery(0x1F2433, filling: [0xF2BC62, 0xE5A045, 0xC4782C])
      canvas.stroke(.disc(.zero, 398), 7, 0xF2E8D5)
      for turn: Double in [0.5, 0.85] {
        piece(
          Outline.box(-80, -375, 160, 220).placed(at: .zero, angle: turn),
          .solid(Ink.mixed(0x16291C)(with: 0x3A5C34, turn - 0.4)))
      }
      canvas.placed(at: Vertex(-20, -20)) {
        noodles(radius: 290, count: 46, [0xC98F38, 0xF7D57E, 0xFFEDB0])
      }
      scatter(6, within: 95, at: Vertex(-205, -85), mushroom)
      scatter(44, within: 85, at: Vertex(-120, 205)) { fruit(14, [0xFFE45C, 0xF2B01E]) }
      for center: Vertex in [Vertex(225, 50), Vertex(110, 205)] {
        canvas.placed(at: center, angle: 0.4) { egg(white: .oval(Vertex(0, -8), 76, 100)) }
      }
      scatter(20, within: 90, at: Vertex(20, -50)) {
        canvas.stroke(.oval(.zero, 15, 11), 7, .solid(pick([0x3F9E3A, 0x7CC74C, 0xB8E07A])))
      }
      sprinkle(90, within: 300, size: 5, [0x2A1A14, 0xFFF5DC, 0xD1381F])
      sideBowl(0xF2E8D5, count: 5, mushroom)
      for turn: Double in [0.1, 0.17] {
        let stick: Outline = "M-5 -380 L5 -380 L12 380 L-12 380 Z"
        piece(stick.placed(at: Vertex(640 - turn * 750, 20), angle: turn), 0xEBC48A)
      }
    }
  }

  private func mushroom() {
    piece("M-56 8 C-60 -58 60 -58 56 8 L16 6 L18 52 L-18 52 L-16 6 Z", 0x6B3F26, lift: 4)
    canvas.fill("M-44 2 C-42 -38 42 -38 44 2 L11 0 L13 50 L-13 50 L-11 0 Z", 0xE5C49A)
  }

  func avocadoToast() {
    table(0xC9703A, cloth: 0x1F5C5A) {
      crockery(0xF5F1E8)
      let slice: Outline =
        "M-125 200 C-170 60 -170 -230 0 -240 C170 -230 170 60 125 200 Q0 245 -125 200 Z"
      let wedge: Outline = "M-112 14 C-76 -58 76 -58 112 14 C56 -4 -56 -4 -112 14 Z"
      for side: Double in [-1, 1] {
        canvas.placed(at: Vertex(side * 158, side * 22), angle: 0.16) {
          piece(slice, 0x9C5522, lift: 9)
          canvas.fill(slice.placed(at: .zero, scale: Vertex(0.9, 0.93)), 0xEDC277)
          canvas.fill(
            blob(.zero, 1, wobble: 0.07, lobes: 18).placed(at: .zero, scale: Vertex(118, 196)),
            0xA3C44A)
          sweep(9) { (share: Double) in
            canvas.placed(
              at: Vertex(0, mix(180, -150, share)), scale: 0.85 + 0.25 * sin(share * 3), angle: -0.2
            ) {
              piece(wedge, .vertical([0x3F8A2E, 0xA8D152, 0xEDF2A0], -44, 4), lift: 4)
            }
          }
          if side > 0 { egg(white: blob(.zero, 102, wobble: 0.1)) }
          if side < 0 { scatter(4, within: 105, radishSlice) }
          sprinkle(60, within: 140, size: 5, [0xD1381F, 0x2A1A14, 0xFFFDF0])
        }
      }
      sideBowl(0x1F5C5A, count: 6, radishSlice)
      cutlery(fork: true)
    }
  }

  private func radishSlice() {
    piece(.disc(.zero, 38), 0xE0315F, lift: 3)
    canvas.fill(.disc(.zero, 33), .radial([0xF9D9E0, 0xFFFFFF], center: .zero, radius: 30))
  }

  func shakshuka() {
    table(0x1F7A80, cloth: 0xF5C451) {
      canvas.placed(at: .zero, angle: 0.3) {
        piece(
          "M380 -56 Q480 -26 700 -44 C770 -44 770 44 700 44 Q480 26 380 56 Z", 0x2A2A30, lift: 14)
        canvas.fill(.oval(Vertex(700, 0), 26, 15), 0xC79C3E)
      }
      crockery(0x34343C, filling: [0xE84A24, 0xDB3A1E, 0xD1331B, 0x9C1F12])
      scatter(70, within: 320) {
        piece(
          blob(.zero, 20, wobble: 0.4, lobes: 5), .solid(pick([0xF2622E, 0xBF2616, 0xF78536])),
          lift: 2)
      }
      sweep(5) { (share: Double) in
        canvas.placed(at: .polar(195, share * 5.03)) {
          egg(white: blob(.zero, 92, wobble: 0.16, lobes: 10))
        }
      }
      scatter(24, within: 310) { piece(blob(.zero, 11, wobble: 0.35, lobes: 5), 0xFFF8E8, lift: 2) }
      sprinkle(110, within: 320, size: 10, [0x2E8035, 0x5CAD3F])
      sprinkle(120, within: 300, size: 3, [0x3A1A10])
      scatter(3, within: 45, herbLeaf)
      sideBowl(0xF5F1E8, count: 5, tomato)
    }
  }

  func pestoSpaghetti() {
    table(0x6B2F4F, cloth: 0xEFE3CF) {
      crockery(0xFFFCF5)
      canvas.stroke(.disc(.zero, 385), 6, 0x2F5FA8)
      piece(blob(.zero, 250, wobble: 0.05), 0x5F7F26, lift: 12)
      noodles(radius: 320, count: 84, [0x5F8226, 0xB5CC52, 0xF0E68A])
      sprinkle(260, within: 275, size: 6, [0x2F6B22, 0x4C8F2C])
      sweep(5) { canvas.placed(at: .polar(random(190, 250), $0 * 5), scale: 0.85, tomato) }
      scatter(22, within: 240) { piece(.oval(.zero, 14, 7), 0xF2D096, lift: 2) }
      sprinkle(70, within: 130, size: 11, [0xFFF8DC])
      scatter(3, within: 50, herbLeaf)
      sideBowl(0xFFFCF5, count: 7, herbLeaf)
      cutlery(fork: true)
    }
  }

  func squashSoup() {
    func seed() { piece(.lens(.zero, 24, 12), .vertical([0x8A9C45, 0x4A6229], -12, 12), lift: 2) }
    table(0x2F5740, cloth: 0xE8D9BC) {
      crockery(0xF7F0E3, filling: [0xFFB02E, 0xFBA022, 0xF5921A, 0xDE7410])
      var swirl: [Vertex] = []
      for edge: Double in [1, -1] {
        sweep(110) { (share: Double) in
          let along: Double = edge > 0 ? share : 1 - share
          let breadth: Double = sin(along * .pi) * (11 + 6 * sin(along * 23))
          swirl.append(.polar(15 + 255 * along + edge * breadth, along * 16))
        }
      }
      canvas.stroke(.lines(swirl), 14, .solid(0xFFD98A, 0.4))
      canvas.fill(.lines(swirl), 0xFFF6E0)
      scatter(7, within: 100, at: Vertex(160, 110)) {
        piece(.box(-30, -28, 60, 56), 0xB56A26)
        canvas.fill(.box(-30, -28, 52, 47), .vertical([0xFBDD9A, 0xE5AC55], -28, 20))
        sprinkle(6, within: 19, size: 4, [0xB56A26])
      }
      scatter(15, within: 125, at: Vertex(90, -130), seed)
      canvas.placed(at: Vertex(215, -20), herbLeaf)
      sprinkle(110, within: 290, size: 4, [0x9C2A10, 0x3A2414])
      sideBowl(0xC9703A, count: 34, seed)
      cutlery(fork: false)
    }
  }

  func strawberryTart() {
    func topped() {
      strawberry()
      canvas.fill(rosette(Vertex(0, 48), 24, petals: 7), 0x3F9439)
    }
    table(0x2C6A9C, cloth: 0xFBE3E0) {
      crockery(0xFFFCF5, radius: 425)
      var flutes: Outline = .disc(.zero, 350)
      sweep(41) { flutes += .disc(.polar(348, $0 * 2 * .pi), 29) }
      piece(flutes, .vertical([0xEDB866, 0xD18E3F], -370, 370), lift: 8)
      canvas.fill(.disc(.zero, 335), .vertical([0xF2D48F, 0xFFF0BF], -335, -200))
      for (count, reach): (Int, Double) in [(18, 268), (12, 178), (6, 84)] {
        for index in 0..<count {
          let angle: Double = 2 * .pi * Double(index) / Double(count) + reach
          canvas.placed(at: .polar(reach, angle), angle: angle + .pi / 2, strawberry)
        }
      }
      canvas.placed(at: .zero, scale: 0.8) { scatter(3, within: 45, herbLeaf) }
      sprinkle(260, within: 360, size: 2.4, [.white])
      sideBowl(0xFFFCF5, count: 4, topped)
      cutlery(fork: true)
    }
  }
}
