import Layout

/// The parts of a folder's tile. They are shares of its size, so that it scales as one piece.
struct Album {
  let cover: Pose
  /// The edges of the pages behind the cover, the furthest first.
  let pages: [Shape]
  let nameLine: Rect
  /// Nil in a tile that has room for only one line.
  let countLine: Rect?

  init(in tile: Pose) {
    let frame: Rect = tile.frame
    let unit: Double = min(1.6, min(frame.width, frame.height) / 160)
    let hasCount: Bool = frame.height >= 100
    let text: Double = min(hasCount ? 44 : 20, frame.height * 0.38)
    let picture = Rect(
      x: frame.x + 7 * unit, y: frame.y + 12 * unit, width: frame.width - 14 * unit,
      height: max(0, frame.height - 12 * unit - text))
    var cover = Pose(frame: picture, radius: 9 * unit, lift: 0)
    cover.opacity = tile.opacity
    self.cover = cover
    pages = [2.0, 1.0].map { depth in
      let page = Rect(
        x: picture.x + 7 * depth * unit, y: picture.y - 4 * depth * unit,
        width: picture.width - 14 * depth * unit, height: 2.5 * unit)
      return Shape(capsule: page)
    }
    nameLine = Rect(
      x: picture.x + 1, y: picture.maxY + (hasCount ? 4 : 1), width: picture.width, height: 18)
    countLine = hasCount ? nameLine.offset(by: Point(x: 0, y: 17)) : nil
  }
}
