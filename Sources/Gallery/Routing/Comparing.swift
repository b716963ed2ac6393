import Animation
import Layout
import Model

/// Beginning, changing and leaving a comparison.
extension Gallery {
  /// The two to four that were just selected, or are marked. Else this one and its neighbour.
  mutating func beginComparing() {
    guard transition.content != .page else {
      return overlays.show(Notice("This transition shows one picture at a time"))
    }
    let marked: [AssetID] = snapshot.pictureIDs(marked: true)
    let chosen: [AssetID] = marked.filter { isInGrid && browsing.selection?.contains($0) == true }
    var panes: [Int] = (Comparison.counts.contains(chosen.count) ? chosen : marked).prefix(
      Comparison.counts.upperBound + 1
    ).compactMap(snapshot.index)
    if !Comparison.counts.contains(panes.count) {
      guard !browsing.isSelecting || !isInGrid, let index = currentPicture,
        snapshot.pictures.count > 1
      else {
        return overlays.show(Notice("Mark two to four pictures to compare"))
      }
      panes = snapshot.pictures.contains(index + 1) ? [index, index + 1] : [index - 1, index]
    }
    let before: Gallery = self
    let size: Size = displayedSize(of: panes[0]) ?? Size(width: 4, height: 3)
    var new = Comparison(
      panes: panes, active: currentPicture.flatMap(panes.firstIndex) ?? 0,
      shape: size.width / size.height, cameFromViewer: !isInGrid)
    new.level.set(shown: true)
    if viewer?.isZoomed == true, case .scale(let scale, let pan) = onwardFraming {
      let bounds: ZoomBounds = bounds(ofPane: new.current, in: new)
      new.loupe.jump(to: max(1, scale * bounds.actualZoom), pan: pan, in: bounds)
    }
    if grid.scroller.isCoasting { grid.scroller.jump(to: grid.scroller.offset) }
    (mode, browsing.typing, leftComparison, judgedRange) = (.compare(new), nil, nil, nil)
    controls.hideBars()
    // What is zoomed fills the window or its pane, and has no edges to fly by.
    fadeOutPages(of: before, but: new.loupe.isZoomed ? [] : panes)
    for index in panes {
      let source: Node? =
        before.pagesInView.contains(index)
        ? .page(index) : before.isInGrid && grid.indices().contains(index) ? .cell(index) : nil
      arrive(
        .page(index), from: new.loupe.isZoomed ? nil : source.map(before.home),
        with: transition.opening)
    }
    morph.setBackdrop(shown: true, with: settings.reducesMotion ? .fade : transition.opening)
  }

  /// Each picture flies to its cell, or the active one fills the viewer.
  mutating func leaveComparison(toViewer: Bool) {
    guard var left = comparison else { return }
    let before: Gallery = self
    let keepsZoom: Bool = toViewer && left.loupe.isZoomed
    if !keepsZoom { left.loupe.reset() }
    left.level.set(shown: false)
    left.pull = .zero
    leftComparison = left
    if toViewer {
      enterViewer(at: left.current)
      controls.showBars()
      if keepsZoom {
        viewer?.framing = left.loupe.framing(in: before.bounds(ofPane: left.current, in: left))
      }
      applyFraming()
      fadeOutPages(of: before, but: keepsZoom ? [] : [left.current])
      arrive(
        .page(left.current), from: keepsZoom ? nil : before.home(of: .page(left.current)),
        with: transition.opening)
      morph.setBackdrop(shown: true, with: .fade)
      return didTurnPage(to: left.current)
    }
    mode = .grid
    controls.filmstrip.jump(to: left.current)
    if before.isGridCovered { reveal(left.current) }
    for index in left.panes {
      if settings.reducesMotion || !grid.indices().contains(index)
        || morph.returning.contains(.cell(index))
      {
        morph.fadeOut(index, from: before.pose(of: .page(index)))
        morph.remove(.page(index))
      } else {
        morph.sendBack(
          from: before.home(of: .page(index)), to: home(of: .cell(index)), with: transition.closing)
      }
    }
    morph.setBackdrop(shown: false, with: settings.reducesMotion ? .fade : transition.closing)
  }

  mutating func stepBackFromComparison() {
    leaveComparison(toViewer: comparison?.cameFromViewer == true)
  }

  mutating func activatePane(steps: Int) {
    guard let old = comparison else { return }
    comparison?.active = (old.active + steps + old.panes.count) % old.panes.count
  }

  /// Puts another picture in the active pane.
  mutating func swapPane(onward: Bool) {
    guard let index = comparison?.successor(onward: onward, among: snapshot.pictures) else {
      return overlays.show(
        Notice(onward ? "There are no more pictures" : "There are none before it"))
    }
    showInPane(index)
  }

  mutating func showInPane(_ index: Int) {
    guard let old = comparison else { return }
    if let place = old.panes.firstIndex(of: index) {
      comparison?.active = place
      return
    }
    // Under the loupe, the eye tells two shots apart best with no fade between them.
    if !old.loupe.isZoomed { morph.fadeOut(old.current, from: pose(of: .page(old.current))) }
    morph.remove(.page(old.current))
    comparison?.panes[old.active] = index
    comparison?.pull = .zero
    if !old.loupe.isZoomed { morph.fadeIn(at: home(of: .page(index))) }
    if isGridCovered { reveal(index) }
    judgedRange = nil
  }

  /// A picture that is gone gives its pane to the next. With one left, that is simply open.
  mutating func rearrangePanes(from before: Gallery, _ renumbering: Renumbering) {
    guard let old = comparison else { return }
    var panes: [Int?] = old.panes.map { renumbering[$0] }
    for place in panes.indices where panes[place] == nil {
      if !old.loupe.isZoomed { depart(.page(old.panes[place]), of: before) }
      let start: Int = max(snapshot.folderCount, renumbering.nearest(to: old.panes.max() ?? 0) ?? 0)
      panes[place] = (start..<max(start, snapshot.count)).first { !panes.contains($0) }
    }
    let kept: [Int] = panes.compactMap { $0 }
    if kept.count >= Comparison.counts.lowerBound {
      comparison?.panes = kept
      comparison?.active = min(old.active, kept.count - 1)
    } else if let index = kept.first {
      enterViewer(at: index)
      controls.showBars()
    } else {
      mode = .grid
      return morph.setBackdrop(shown: false, with: .reflow)
    }
    for case (let index, let new?) in zip(old.panes, panes) {
      if renumbering[index] == new {
        carry(.page(index), of: before, to: .page(new))
      } else {
        morph.fadeIn(at: home(of: .page(new)))
      }
    }
    reveal(comparison?.current ?? kept[0])
  }

  mutating func advanceComparison(by seconds: Double) {
    comparison?.loupe.advance(by: seconds)
    comparison?.level.advance(by: seconds)
    guard var left = leftComparison else { return }
    left.loupe.advance(by: seconds)
    left.level.advance(by: seconds)
    leftComparison = left.isMoving ? left : nil
  }

  private mutating func fadeOutPages(of before: Gallery, but kept: [Int]) {
    for index in before.pagesInView where !kept.contains(index) {
      // A picture has one ghost, so one that is still fading goes on as a departure.
      if morph.returning.contains(.ghost(index)), case let ghost = before.pose(of: .ghost(index)) {
        morph.departures.add(index, of: snapshot, from: ghost, to: ghost, isAloft: true)
      }
      morph.fadeOut(index, from: before.pose(of: .page(index)))
      morph.remove(.page(index))
    }
  }

  private mutating func arrive(_ node: Node, from source: Home?, with timing: Timing) {
    guard let source, !settings.reducesMotion else { return morph.fadeIn(at: home(of: node)) }
    morph.rehome(from: source, to: home(of: node), with: timing)
  }
}
