import Layout
import Model

extension Gallery {
  /// What the next frames will need, most urgent first. Its length depends only on the window.
  package var wants: [Want] {
    guard !isAsleep else { return keptAsleep }
    var wants: [Want] = []
    let cell: Rect = grid.style.cell(in: Rect(size: grid.layout.cellSize))
    let detail: Want.Detail = .thumbnail(
      covering: grid.style.picture(in: cell, shape: nil).size * viewport.scale)
    func thumbnail(_ index: Int, isVisible: Bool) -> Want {
      guard let frame = grid.layout.mosaic?.frame(of: index) else {
        return Want(id: snapshot.ids[index], detail: detail, isVisible: isVisible)
      }
      let side: Double = min(frame.width, frame.height) * viewport.scale
      return Want(
        id: snapshot.ids[index], detail: .thumbnail(covering: Size(width: side, height: side)),
        isVisible: isVisible)
    }

    if let viewer {
      let open: Int = viewer.index
      let pages: [Int] = pagesInView.reversed()
      wants += pages.flatMap { [full($0, isVisible: true), thumbnail($0, isVisible: false)] }
      wants += tiles(of: viewer.index)
      if let slideshow {
        func needs(of partner: Partner, isVisible: Bool) -> [Want] {
          guard case .undecided(let shapeless) = partner else {
            return partner.index.map { [full($0, isVisible: isVisible)] } ?? []
          }
          return shapeless.map { thumbnail($0, isVisible: isVisible) }
        }
        wants += needs(
          of: slideshow.seeksPartner
            ? partner(for: open) : slideshow.partner.map(Partner.found) ?? .alone, isVisible: true)
        if let next = nextSlide {
          wants +=
            [full(next, isVisible: isAwaitingSlide)]
            + needs(of: partner(for: next), isVisible: isAwaitingSlide)
        }
        return wants + fading
      }
      let ahead: [Int] = [1, -1, 2].map { viewer.index + $0 * viewer.heading }
        .filter(snapshot.pictures.contains)
      wants += ahead.map { full($0, isVisible: false) }
      if showsFilmstrip {
        let strip: [Int] = controls.filmstrip.indices(in: viewport.size)
          .sorted { abs($0 - open) < abs($1 - open) }
        wants += strip.map { thumbnail($0, isVisible: controls.bars.isShown) }
      }
    } else if let comparison {
      wants += comparison.panes.flatMap {
        [full($0, isVisible: true), thumbnail($0, isVisible: false)]
      }
      wants += comparison.panes.flatMap { tiles(ofPane: $0, in: comparison) }
      wants +=
        comparison.successor(onward: true, among: snapshot.pictures).map {
          [full($0, isVisible: false)]
        } ?? []
    } else {
      // A flight home keeps the pixels it has, and a finger on a cell is a head start on a tap.
      wants += morph.returning.map {
        Want(id: snapshot.ids[$0.index], detail: .held, isVisible: false)
      }
      if case .grid(opens: let index?) = touch, controls.press.isShown, !snapshot.isFolder(index) {
        wants.append(full(index, isVisible: false))
      }
    }
    let (seen, near) = thumbnailRanges
    let showsThumbnails: Bool = !grid.layout.isWall || grid.planes.contains { !$0.level.isWall }
    wants.reserveCapacity(wants.count + near.count)
    for index in seen { wants.append(thumbnail(index, isVisible: showsThumbnails)) }
    wants += fading
    let below: Range<Int> =
      max(near.lowerBound, seen.upperBound)..<max(near.upperBound, seen.upperBound)
    let above: Range<Int> = min(near.lowerBound, seen.lowerBound)..<seen.lowerBound
    let isRising: Bool = grid.scroller.velocity < 0
    for index in below where !isRising { wants.append(thumbnail(index, isVisible: false)) }
    for index in above.reversed() { wants.append(thumbnail(index, isVisible: false)) }
    for index in below where isRising { wants.append(thumbnail(index, isVisible: false)) }
    return wants
  }

  /// The cells that are drawn one by one, and those that soon may be.
  private var thumbnailRanges: (seen: Range<Int>, near: Range<Int>) {
    guard let zoom = grid.zoom else {
      guard !grid.layout.isWall else { return (0..<0, 0..<0) }
      return (grid.indices(), grid.indices(margin: isInGrid ? viewport.size.height : 0))
    }
    var planes: [Plane] = grid.planes.filter { !$0.level.isWall }
    // A zoom out of the wall needs a head start on the first cells that it will meet.
    if planes.isEmpty, let exit = zoom.wallExit { planes = [zoom.preview(columns: exit)] }
    func hull(margin: (Plane) -> Double) -> Range<Int> {
      let ranges: [Range<Int>] = planes.map { $0.indices(margin: margin($0)) }
      return (ranges.map(\.lowerBound).min() ?? 0)..<(ranges.map(\.upperBound).max() ?? 0)
    }
    return (
      hull { $0.level.cellSize.height * $0.scale },
      hull { $0.window.height / 2 + $0.level.cellSize.height * $0.scale }
    )
  }

  /// What is on its way out keeps the pixels it has.
  private var fading: [Want] {
    var ids: [AssetID] = morph.departures.all.map(\.id)
    ids += morph.dissolves.pictures + (morph.leftFolder?.grid.pictures ?? [])
    ids += slideParts.filter(\.isPrevious).map { snapshot.ids[$0.index] }
    return ids.map { Want(id: $0, detail: .held, isVisible: false) }
  }

  /// So that a touch in the night finds its picture there.
  private var keptAsleep: [Want] {
    (pagesInView + slideParts.map(\.index)).map {
      Want(id: snapshot.ids[$0], detail: .held, isVisible: false)
    }
  }

  private func full(_ index: Int, isVisible: Bool) -> Want {
    Want(id: snapshot.ids[index], detail: .full(within: fullSize(of: index)), isVisible: isVisible)
  }

  /// The pixels that a picture is fitted inside.
  func fullSize(of index: Int) -> Size {
    let room: Rect =
      snapshot.style.openSize != nil
      ? zoomBounds(of: index).fitted : viewport.frame.inset(by: transition.padding)
    return room.size.turned(by: viewTurns(of: index) + snapshot.judgement(index).turns)
      * (viewport.scale * slideEnlargement(of: index))
  }

  /// The tiles in the window where the picture is held, or else where it is heading.
  private func tiles(of index: Int) -> [Want] {
    let page: Node = .page(index)
    // Most frames are at fit, and need no more than this.
    guard viewer?.zoom != 1 || isHeld(page) else { return [] }
    let pose: Pose = isHeld(page) ? pose(of: page) : home(of: page).pose
    guard transition.content != .page, slideshow == nil else { return [] }
    return tiles(of: index, at: pose, in: viewport.frame)
  }

  private func tiles(ofPane index: Int, in comparison: Comparison) -> [Want] {
    let (pose, window) = magnified(
      home(ofPane: index, in: comparison).pose, of: index, isAtRest: true)
    return window.map { tiles(of: index, at: pose, in: $0) } ?? []
  }

  private func tiles(of index: Int, at drawn: Pose, in frame: Rect) -> [Want] {
    guard let pyramid = facts(of: index).pyramid else { return [] }
    let pose: Pose = drawn.beneath(turns: snapshot.judgement(index).turns)
    // The pixels that the whole picture has been decoded at, or less.
    let whole: Double = pyramid.size.fitting(fullSize(of: index)).width
    guard pose.width * viewport.scale > whole * 1.02,
      facts(of: index).isScalable || pyramid.size.width > whole
    else { return [] }
    let pixelsPerPoint: Double = pyramid.size.width / pose.width
    let window = Rect(
      center: pose.center + (frame.center - pose.center).rotated(by: -pose.angle),
      size: pose.isOnItsSide ? frame.size.turned : frame.size)
    let area: Rect = window.offset(by: pose.frame.origin * -1).scaled(
      by: pixelsPerPoint, about: .zero)
    let level: Int = pyramid.level(forScale: viewport.scale / pixelsPerPoint)
    return pyramid.tiles(level: level, covering: area).map {
      Want(id: snapshot.ids[index], detail: .tile($0), isVisible: true)
    }
  }
}

extension Gallery {
  /// The picture in the viewer.
  var openIndex: Int? { viewer?.index }
  package var openID: AssetID? { openIndex.map { snapshot.ids[$0] } }
  /// The picture in the viewer, once it and its controls have come in.
  package var restingID: AssetID? { isAnimating ? nil : shownID }
  /// The picture in the viewer, unless the screen is dark.
  package var shownID: AssetID? { isAsleep ? nil : openID }
}
