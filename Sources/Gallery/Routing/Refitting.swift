import Layout
import Model

/// Keeping the grid and the viewer in step with the window and with what is known of a picture.
extension Gallery {
  mutating func resize(to newViewport: Viewport, animated: Bool) {
    guard newViewport != viewport else { return }
    if case .gridPinch = touch { route(recognizer.cancel()) }
    finishGridZoom()
    overlays.hideMenu()
    defer {
      layOutPanel()
      overlays.chooser?.layOut(in: newViewport.size)
      controls.chips.set(controls.chips.chips, window: newViewport.size, measure: measure)
    }
    func change(_ gallery: inout Gallery) {
      gallery.keepingView { $0.viewport = newViewport }
      let keepsEnd: Bool = gallery.isAtNewest
      gallery.grid.resize(to: newViewport)
      if keepsEnd { gallery.grid.fitScroller(offset: .infinity) }
      guard let index = gallery.openIndex ?? gallery.comparison?.current else { return }
      gallery.refitViewer()
      gallery.reveal(index)
    }
    if animated && !settings.reducesMotion { changeHomes(change) } else { change(&self) }
  }

  mutating func learn(_ facts: PhotoFacts, of id: AssetID) {
    guard let index = snapshot.index(of: id) else {
      return factTable.learn(facts, of: id, isShown: false)
    }
    // Only a flight has to bend. A picture at rest had nothing on the screen that could jump.
    let flights: [Home] = [Node.cell(index), .page(index)].filter(morph.isDisplaced).map(home)
    let known: PhotoFacts = factTable[id]
    factTable.learn(facts, of: id, isShown: true)
    let reshapes: Bool =
      factTable[id].size != known.size || facts.failure != known.failure
      || facts.traits != known.traits
    defer {
      reshuffleAfterLastSlide()
      turnSlideIfDue()
    }
    guard reshapes else { return }
    if snapshot.attributes[id].shape == nil { noteNewShapes() }
    if id == overlays.panel?.subject { layOutPanel() }
    if index == viewer?.index {
      if factTable[id].size != known.size || facts.failure != known.failure { applyFraming() }
      refitViewer()
    }
    for old in flights {
      let new: Home = home(of: old.node)
      guard (old.pose - new.pose).distanceFromZero > 1e-6 else { continue }
      if settings.reducesMotion { continue }
      morph.rehome(
        from: old, to: new, with: isInGrid ? transition.closing : transition.opening)
    }
  }

  /// Gives the viewer the limits of its current picture.
  mutating func refitViewer() {
    guard var refitted = viewer else { return }
    refitted.setZoom(
      refitted.zoom, pan: refitted.pan, in: zoomBounds(of: refitted.index))
    if transition.content == .page {
      let height: Double = viewport.size.height
      refitted.reader.refit(
        range: 0...max(0, detailPage(of: refitted.index).height - height), viewport: height,
        offset: refitted.reader.offset)
    }
    viewer = refitted
  }

  func detailPage(of index: Int) -> DetailPage {
    var caption: Asset = factTable.captioned(index, in: snapshot)
    caption.date = snapshot[index].date ?? date(of: snapshot.ids[index])?.isoDayText ?? caption.date
    return DetailPage(
      caption: caption, shape: pictureSize(of: index), window: viewport.size,
      bars: hasBars ? (CellStyle.headerHeight, toolbar.frame.height) : (0, 0), theme: theme,
      measure: measure)
  }
}
