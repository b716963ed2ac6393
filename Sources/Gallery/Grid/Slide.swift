import Layout

/// A way for the cells in view to reach their new places without crossing one another.
///
/// Either they move along their rows, leaving by one edge and entering by the other, or they all
/// keep their rows. A cell that goes or comes narrows to nothing between its neighbours.
struct Slide {
  /// A cell's numbers before and after. It lacks one if it comes or goes.
  typealias Pair = (old: Int?, new: Int?)

  struct Move {
    var pair: Pair
    /// Its place before and after, in the window. For a cell that changes row by the edges, these
    /// lie in one row that runs on past the window.
    var from: Rect
    var to: Rect
    /// From its old place in the window to `from`.
    var wrap: Point = .zero
  }

  private(set) var moves: [Move] = []

  /// Nil where there is no such way. `pairs` are in the order of the cells.
  init?(_ pairs: [Pair], from old: Plane, to new: Plane) {
    guard old.level.columns == new.level.columns else { return nil }
    let stayers: [Move] = pairs.compactMap { Self.move($0, from: old, to: new) }
    let isAlongRows: Bool = stayers.allSatisfy { abs($0.from.y - $0.to.y) < 0.01 }
    let keepsRows: Bool = zip(stayers, stayers.dropFirst()).allSatisfy {
      ($0.from.y == $1.from.y) == ($0.to.y == $1.to.y) && $0.wrap == .zero && $1.wrap == .zero
    }
    let isInOrder: Bool = zip(stayers, stayers.dropFirst()).allSatisfy {
      $0.pair.old ?? 0 < $1.pair.old ?? 0 && $0.pair.new ?? 0 < $1.pair.new ?? 0
    }
    guard (isAlongRows && new.level.mosaic == nil) || keepsRows, isInOrder, !stayers.isEmpty,
      pairs.count - stayers.count <= new.level.columns,
      stayers.allSatisfy({ abs($0.from.y - $0.to.y) < new.window.height / 2 })
    else { return nil }

    moves = stayers
    let before: [(index: Int, own: Rect, other: Rect)] = stayers.map {
      ($0.pair.old ?? 0, $0.from.offset(by: $0.wrap * -1), $0.to.offset(by: $0.wrap * -1))
    }
    let after: [(index: Int, own: Rect, other: Rect)] = stayers.map {
      ($0.pair.new ?? 0, $0.to, $0.from)
    }
    for pair in pairs {
      if pair.new == nil, let index = pair.old {
        let frame: Rect = old.frame(of: index)
        moves.append(
          Move(pair: pair, from: frame, to: Self.seam(for: frame, at: index, among: before)))
      } else if pair.old == nil, let index = pair.new {
        let frame: Rect = new.frame(of: index)
        moves.append(
          Move(pair: pair, from: Self.seam(for: frame, at: index, among: after), to: frame))
      }
    }
  }

  private static func move(_ pair: Pair, from old: Plane, to new: Plane) -> Move? {
    guard let before = pair.old, let after = pair.new else { return nil }
    var move = Move(pair: pair, from: old.frame(of: before), to: new.frame(of: after))
    let wrap: Point = new.level.wrap
    for side in [-1.0, 1.0]
    where new.level.mosaic == nil && abs(move.from.y + side * wrap.y - move.to.y) < 0.01
      && (move.to.x - move.from.x) * side > 0.01
    {
      (move.from, move.wrap) = (move.from.offset(by: wrap * side), wrap * side)
    }
    return move
  }

  /// Where a cell's neighbours meet when it isn't there.
  private static func seam(
    for frame: Rect, at index: Int, among stayers: [(index: Int, own: Rect, other: Rect)]
  ) -> Rect {
    let (last, next) = (stayers.last { $0.index < index }, stayers.first { $0.index > index })
    if let last, abs(last.own.y - frame.y) < 0.01 {
      return Rect(x: last.other.maxX, y: last.other.y, width: 0, height: last.other.height)
    }
    if let next, abs(next.own.y - frame.y) < 0.01 {
      return Rect(x: next.other.x, y: next.other.y, width: 0, height: next.other.height)
    }
    let y: Double = last?.other.maxY ?? next?.other.y ?? frame.y
    return Rect(x: frame.x, y: y, width: frame.width, height: 0)
  }
}
