import Layout

/// The search's field and chips, the buttons and the filmstrip.
struct ControlsLayer: InputLayer {
  func take(_ event: UserEvent, in gallery: inout Gallery) -> Bool {
    if gallery.offer(event, to: \.touchableButtons) { return true }
    func isOnChips(_ point: Point) -> Bool {
      gallery.isInGrid && gallery.controls.chipsLevel.isShown
        && ChipRow.area(in: gallery.viewport.size).contains(point)
    }
    switch event {
    case .touch(let point) where isOnChips(point), .swipe(let point) where isOnChips(point):
      let isStill: Bool = abs(gallery.controls.chips.scroller.velocity) < Gallery.stoppingSpeed
      gallery.controls.chips.scroller.hold()
      gallery.touch = .chips(pressed: isStill ? gallery.controls.chips.place(atX: point.x) : nil)
      return true
    case .wheel(let notches, let point, zooms: false) where isOnChips(point):
      gallery.controls.chips.scroller.glide(by: (notches.x - notches.y) * Scroller.step)
      return true
    case .command, .text: return type(event, in: &gallery)
    case .touch(let point)
    where gallery.isOnFilmstrip(point)
      && gallery.isStray(onControlAt: Toolbar.filmstripArea(in: gallery.viewport.size)):
      return true
    case .touch(let point):
      return gallery.beginTransportTouch(at: point) || takeFilmstrip(at: point, in: &gallery)
    case .swipe(let point): return takeFilmstrip(at: point, in: &gallery)
    case .action, .wheel, .hover, .markingClick, .menuClick: return false
    }
  }

  private func takeFilmstrip(at point: Point, in gallery: inout Gallery) -> Bool {
    guard gallery.isOnFilmstrip(point) else { return false }
    gallery.controls.filmstrip.beginScrubbing()
    gallery.touch = .filmstrip
    return true
  }

  private func type(_ event: UserEvent, in gallery: inout Gallery) -> Bool {
    guard let typed = gallery.browsing.typing else { return false }
    if case .text = event { gallery.finishGridZoom() }
    switch event {
    case .text(let characters): gallery.setFilter(typed + characters)
    case .command(.previous): gallery.setFilter(String(typed.dropLast()))
    case .command(.open):
      (gallery.browsing.typing, gallery.grid.showsFocus, gallery.placeBeforeSearch) = (
        nil, true, nil
      )
    case .command(.back): gallery.clearFilter()
    // Delete is a key for text here.
    case .command(let command): return command.entry.traits.contains(.destroys)
    case .action, .wheel, .hover, .markingClick, .touch, .swipe, .menuClick: return false
    }
    return true
  }
}
