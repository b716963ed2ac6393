import CImaging
import Glibc
import TestSupport
import Testing

/// Against plain arithmetic, on random turns, sizes and opacities.
@Test func anOutlineIsFilledBilinearlyWithARimOfOnePixel() {
  var random = SeededRandom(seed: 9)
  for round in 0..<120 {
    let (width, height) = (
      Int.random(in: 1...60, using: &random), Int.random(in: 1...60, using: &random)
    )
    let source = (0..<width * height).map { _ in UInt32.random(in: 0...0xFFFFFF, using: &random) }
    let angle = round % 4 == 0 ? Double(round / 4) * .pi / 2 : .random(in: 0...7, using: &random)
    let (scale, opacity) = (Double.random(in: 0.1...2, using: &random), round % 3 == 0 ? 0.4 : 1)
    let (across, down, middle) = (scale * cos(angle), scale * sin(angle), Double(width) / 2)
    let (count, radius) = (3 + round % 9, Double.random(in: 3...40, using: &random))
    let corners = (0..<count).map { (corner: Int) -> SIMD2<Double> in
      let turn = angle + 2 * .pi * Double(corner) / Double(count)
      return [20.3 + radius * cos(turn), 14.1 + radius * sin(turn)]
    }
    var target = [UInt32](repeating: 0x404040, count: 48 * 31)
    source.withUnsafeBufferPointer { pixels in
      var overlay = fv_overlay(
        pixels: pixels.baseAddress, width: Int32(width), height: Int32(height), x: middle, y: 3,
        xu: across, yu: down, xv: -down, yv: across, has_square_pixels: false)
      corners.flatMap { [$0.x, $0.y] }.withUnsafeBufferPointer {
        let outline = fv_outline(
          corners: $0.baseAddress, corner_count: Int32(count), is_smooth: true)
        #expect(fv_fill_outline(outline, &overlay, opacity, &target, 45, 30, 48))
      }
    }

    func taps(_ place: Double, length: Int) -> [(index: Int, share: Double)] {
      let held = min(max(place - 0.5, 0), Double(length - 1))
      return [(Int(held), 1 - (held - floor(held))), (Int(ceil(held)), held - floor(held))]
    }
    var worst = 0.0
    for place in target.indices {
      let (u, v) = (Double(place % 48) + 0.5, Double(place / 48) + 0.5)
      var cover = u < 45 && v < 30 ? 1.0 : 0
      for (from, to) in zip(corners, corners.dropFirst() + [corners[0]]) {
        let edge = to - from
        let depth = (edge.x * (v - from.y) - edge.y * (u - from.x)) / hypot(edge.x, edge.y)
        cover = min(cover, max(0, depth + 0.5))
      }
      var expected = 64.0
      for row in taps(3 + u * down + v * across, length: height) {
        for column in taps(middle + u * across - v * down, length: width) {
          let value = Double(source[row.index * width + column.index] >> 8 & 255)
          expected += (value - 64) * row.share * column.share * cover * opacity
        }
      }
      let isPastCorner =
        !corners.contains { $0.y > floor(v) } || !corners.contains { $0.y < ceil(v) }
      if !isPastCorner { worst = max(worst, abs(Double(target[place] >> 8 & 255) - expected)) }
    }
    #expect(worst < 3, "round \(round)")
  }
}
