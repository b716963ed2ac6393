/// The grid, the viewer or a comparison, which gets whatever is left.
struct ModeLayer: InputLayer {
  func take(_ event: UserEvent, in gallery: inout Gallery) -> Bool {
    switch (event, gallery.mode) {
    case (.command(let command), _):
      let open: Int? = gallery.openIndex
      gallery.perform(command)
      // Whoever pages by keys needs to see where they are, once back in the grid.
      if let open, let now = gallery.openIndex, now != open, gallery.holdsFiles {
        gallery.grid.showsFocus = true
      }
    case (.action(let number), _): gallery.runAction(number)
    case (.menuClick(let point), _): gallery.showContextMenu(at: point)
    case (.touch(let point), .compare), (.swipe(let point), .compare):
      gallery.beginPaneTouch(at: point)
    case (.swipe, .grid): gallery.beginGridSwipe()
    case (.swipe, .viewer), (.swipe, .slideshow): gallery.beginViewerTouch()
    case (.wheel(let notches, let point, let zooms), .compare):
      gallery.turnWheelInPanes(by: notches, at: point, zooms: zooms)
    case (.touch(let point), let mode):
      if let index = gallery.flyingPhoto(at: point) {
        gallery.catchPhoto(index)
      } else if case .grid = mode {
        gallery.beginGridTouch(at: point)
      } else {
        gallery.beginViewerTouch()
      }
    case (.wheel(let notches, let point, let zooms), .grid):
      gallery.turnWheelInGrid(by: notches, at: point, zooms: zooms)
    case (.wheel(let notches, let point, let zooms), .viewer),
      (.wheel(let notches, let point, let zooms), .slideshow):
      gallery.turnWheelInViewer(by: notches, at: point, zooms: zooms)
    case (.hover(let point), .grid): gallery.hoverInGrid(at: point)
    case (.hover, .viewer), (.hover, .slideshow):
      if !gallery.settings.isKiosk {
        gallery.controls.showBars()
        gallery.controls.hover.arrows.set(shown: true)
      }
    case (.markingClick(let point, let extends), .grid): gallery.click(at: point, extends: extends)
    case (.markingClick, .viewer), (.markingClick, .slideshow), (.markingClick, .compare),
      (.hover, .compare), (.text, _):
      break
    }
    return true
  }
}
