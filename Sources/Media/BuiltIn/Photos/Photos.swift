extension Artwork {
  static let photos: [Artwork] = [
    Artwork("Ridges at Dawn", .landscape) { $0.ridges([0x7A6FB0, 0xF7A98C, 0xFFE3B0], 0x2A1F4D) },
    Artwork("Blue Hour", .portrait) { $0.ridges([0x14306B, 0x5A8FCB, 0xCFE6F2], 0x0A1733) },
    Artwork("Green Valley", .wide) { $0.ridges([0x6FB7B0, 0xCDE8C8, 0xFBF5D0], 0x0B3438) },
    Artwork("Ember", .square) { $0.ridges([0x8A2A55, 0xF2664B, 0xFFC46B], 0x33102E) },
  ]
}

extension Stage {
  fileprivate func ridges(_ sky: [Ink], _ shade: Ink) {
    canvas.flood(.vertical(sky, 0, 520))
    canvas.fill(.disc(at(120, 380), 60), 0xFFF8E6)
    for layer: Int in 1...6 {
      let crest: Noise = noise()
      let y: Double = 380 + 85 * Double(layer)
      let points: [Vertex] = stride(from: 0, through: width + 4, by: 4).map {
        Vertex($0, y + 80 * crest.rough($0 / 260))
      }
      let ink: Ink = sky[1].mixed(with: shade, Double(layer) / 6)
      canvas.fill(
        .lines(points + [Vertex(width, 1000), Vertex(0, 1000)]),
        .vertical([ink, ink.mixed(with: sky[2], 0.3)], y - 50, y + 200))
    }
  }
}
