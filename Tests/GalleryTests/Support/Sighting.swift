import Layout

@testable import Gallery

/// The pictures that can be seen, and where.
struct Sighting {
  var aloft: [(index: Int, pose: Pose)] = []
  var cells: [Int: Pose] = [:]
  var backdrop: Double
  var window: Rect
  var columns: Int

  init(_ gallery: Gallery) {
    backdrop = gallery.morph.backdrop
    window = gallery.viewport.frame
    columns = gallery.grid.layout.columns
    aloft = gallery.morph.returning.map { ($0.index, gallery.pose(of: $0)) }
    for index in gallery.pagesInView {
      let isCurrent = index == gallery.openIndex || gallery.comparison != nil
      aloft.append(
        (index, isCurrent ? gallery.pose(of: .page(index)) : gallery.neighbourPose(of: index)))
    }
    guard !gallery.isGridCovered, gallery.snapshot.count > 0 else { return }
    let inView = gallery.grid.indices()
    for index in aloft.map(\.index)
      + [inView.first, inView.last, gallery.grid.focus].compactMap({ $0 })
    where !gallery.morph.returning.contains(.cell(index)) && index != gallery.openIndex
      && gallery.comparison?.panes.contains(index) != true
    {
      cells[index] = gallery.shownPose(ofCell: index)
    }
  }

  /// Points by which the picture that moved most is from where `gallery` draws it.
  func distance(to gallery: Gallery) -> Double {
    let other = Sighting(gallery)
    var worst = 0.0
    for (index, pose) in aloft
    where pose.opacity > 0.1 && pose.frame.intersection(window.inset(by: 1)) != nil {
      var places = other.aloft.filter { $0.index == index }.map(\.pose)
      let count = places.count
      places += gallery.morph.departures.all.filter { $0.id == gallery.snapshot.ids[index] }.map(
        \.pose.value)
      // One of two drawings of a picture may have just landed, or just left.
      if count < aloft.count(where: { $0.index == index }) {
        if pose.span < 2 { continue }
        places +=
          [Node.cell(index), .page(index)].map(gallery.pose) + [Pose(center: window.center)]
      }
      worst = max(worst, places.map { $0.frame.distance(to: pose.frame) }.min() ?? 0)
    }
    // A dissolve that has just begun hides the cells, and two levels of a zoom are half and half.
    let isHidden = gallery.morph.dissolves.all.first.map { $0.opacity.value > 0.9 } ?? false
    if isHidden || (columns != other.columns && gallery.grid.zoom != nil) { return worst }
    let wraps = [0, -1, 1].map { gallery.grid.layout.wrap * (gallery.morph.wrapsRows ? $0 : 0) }
    for (index, pose) in cells
    where !gallery.isGridCovered && index != gallery.openIndex
      && gallery.comparison?.panes.contains(index) != true
      && !gallery.morph.returning.contains(.cell(index))
      && pose.frame.intersection(window) != nil
    {
      let frame = gallery.shownPose(ofCell: index).frame
      worst = max(worst, wraps.map { frame.offset(by: $0).distance(to: pose.frame) }.min() ?? 0)
    }
    return worst
  }

  var isSane: Bool {
    (aloft.map(\.pose) + cells.values).allSatisfy {
      ($0.center.x + $0.center.y + $0.angle + $0.lift + $0.width + $0.height).isFinite
        && $0.width >= 0 && $0.height >= 0 && $0.radius >= 0 && (0...1).contains($0.opacity)
    } && (0...1).contains(backdrop)
  }
}
