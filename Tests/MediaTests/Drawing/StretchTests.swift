import CImaging
import TestSupport
import Testing

/// Against plain arithmetic, on random sizes, places and opacities.
@Test func stretchingIsBilinearAndStaysInItsRectangle() {
  var random = SeededRandom(seed: 5)
  for round in 0..<150 {
    func axis() -> fv_stretch_axis {
      let start = Double.random(in: -4...18, using: &random)
      return fv_stretch_axis(
        start: start, end: start + .random(in: 0.2...30, using: &random),
        offset: .random(in: -6...6, using: &random), scale: .random(in: 0.1...2.5, using: &random),
        source_length: .random(in: 1...30, using: &random), target_length: 21,
        has_square_pixels: false)
    }
    let (across, down, opacity) = (axis(), axis(), round % 2 == 0 ? 1 : 0.4)
    let width = Int(across.source_length)
    let source = (0..<width * Int(down.source_length)).map { _ in
      UInt32.random(in: 0...0xFFFFFF, using: &random) | 0xFF00_0000
    }
    var target = [UInt32](repeating: 0xFF40_4040, count: 24 * 22)
    #expect(fv_stretch(source, across, down, opacity, &target, 24))

    /// The two pixels of the source, each with its share of the target's pixel.
    func taps(_ axis: fv_stretch_axis, _ pixel: Int) -> [(index: Int, share: Double)] {
      let (place, last) = (Double(pixel), Double(axis.source_length - 1))
      let cover = pixel < 21 ? max(0, min(axis.end, place + 1) - max(axis.start, place)) : 0
      let middle = min(max(axis.offset + axis.scale * (place + 0.5) - 0.5, 0), last)
      let part = middle - middle.rounded(.down)
      return [(Int(middle), cover * (1 - part)), (Int(middle.rounded(.up)), cover * part)]
    }
    let shift = UInt32(round % 3 * 8)
    var worst = 0.0
    for place in target.indices {
      var expected = 64.0
      for row in taps(down, place / 24) {
        for column in taps(across, place % 24) {
          let value = Double(source[row.index * width + column.index] >> shift & 255)
          expected += (value - 64) * row.share * column.share * opacity
        }
      }
      worst = max(worst, abs(Double(target[place] >> shift & 255) - expected))
    }
    #expect(worst < 2.5)
  }
}
