import Animation
import Layout
import Model

/// Getting the cells from one layout to the next, with nothing jumping and nothing crossing.
extension Gallery {
  /// Makes a change to the layout that leaves the collection as it is.
  mutating func reflow(_ change: (inout Grid) -> Void) {
    let before: Gallery = self
    change(&grid)
    rehomeFlights(from: before)
    guard !isGridCovered else { return }
    morph.landCells()
    moveCells(from: before, Renumbering(old: snapshot, new: snapshot))
  }

  /// The cells slide where they can, and otherwise the old grid dissolves into the new. It expects
  /// every cell to be at home that isn't flying back from the viewer.
  mutating func moveCells(from before: Gallery, _ renumbering: Renumbering) {
    guard !before.isGridCovered else { return }
    if grid.layout.isWall, before.grid.layout.columns == grid.layout.columns,
      before.grid.plane.origin == grid.plane.origin
    {
      return  // The wall's bands fade by themselves.
    }
    let canSlide: Bool =
      before.snapshot.query == snapshot.query && before.grid.style == grid.style
      && before.grid.zoom == nil && !grid.layout.isWall && !before.grid.layout.isWall
      && before.sectionTitlesInView == sectionTitlesInView
    guard canSlide,
      let slide = Slide(
        pairs(from: before, renumbering), from: before.grid.plane, to: grid.plane),
      !settings.reducesMotion || slide.moves.allSatisfy({ $0.from == $0.to })
    else { return dissolve(from: before) }

    morph.wrapsRows = before.morph.wrapsRows || slide.moves.contains { $0.wrap != .zero }
    for move in slide.moves {
      switch move.pair {
      case (let old?, let new?):
        guard !morph.returning.contains(.cell(new)) else { continue }
        carry(.cell(old), of: before, to: .cell(new), shiftedBy: move.wrap)
      case (let old?, nil):
        guard old != before.openIndex, !before.morph.returning.contains(.cell(old)) else {
          continue
        }
        let pose: Pose = before.restingShape(of: old, at: before.pose(of: .cell(old)))
        morph.departures.add(
          old, of: before.snapshot, from: pose, to: Pose(frame: move.to, lift: 0), isAloft: false)
      case (nil, let new?):
        morph.launch(
          from: Pose(frame: move.from, lift: 0).faded, velocity: .zero, to: home(of: .cell(new)),
          isReturning: false)
      case (nil, nil): break
      }
    }
  }

  mutating func dissolve(from before: Gallery) {
    guard !before.isGridCovered, !isGridCovered else { return }
    var still: Gallery = before
    still.morph.departures = Departures()
    morph.dissolves.add(still.levelDrawables, scrollOffset: grid.scroller.offset)
  }

  /// Pictures that are flying back to their cells bend toward where those are now.
  mutating func rehomeFlights(from before: Gallery) {
    for case .cell(let index) in morph.returning {
      let (old, new) = (before.home(of: .cell(index)), home(of: .cell(index)))
      if old.pose != new.pose { morph.rehome(from: old, to: new, with: .reflow) }
    }
  }

  /// Gives a node of the last layout its number in this one, where it is drawn and as it moves.
  mutating func carry(_ old: Node, of before: Gallery, to new: Node, shiftedBy shift: Point = .zero)
  {
    let home: Home = home(of: new)
    let pose: Pose = before.pose(of: old) + Pose(center: shift)
    guard (pose - home.pose).distanceFromZero > 1e-6 else { return }
    let velocity: Pose =
      before.morph.velocity(of: old) + Pose(center: before.home(of: old).velocity)
    morph.launch(
      from: pose, velocity: velocity, to: home, isReturning: before.morph.returning.contains(old))
  }

  /// The part of a cell that its picture covers, which for an album is less than all.
  func restingShape(of index: Int, at pose: Pose) -> Pose {
    snapshot.isFolder(index) && grid.style.isEdgeToEdge ? Album(in: pose).cover : pose
  }

  private var sectionTitlesInView: [String] {
    let seen: Range<Int> = grid.indices()
    return snapshot.sections.filter { seen.contains($0.start) }.map(\.title)
  }

  /// The cells that are in view before or after, in order, with those that are gone last.
  private func pairs(from before: Gallery, _ renumbering: Renumbering) -> [Slide.Pair] {
    let olds: [Int] = before.cellsInView
    let news: [Int] = Set(olds.compactMap { renumbering[$0] } + grid.indices()).sorted()
    return news.map { (before.snapshot.index(of: snapshot.ids[$0]), $0) }
      + olds.filter { renumbering[$0] == nil }.map { ($0, nil) }
  }
}
