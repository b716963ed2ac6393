import CSDL2
import CX11
import Gallery
import Layout

/// Trackpads on X11, where SDL knows no pinch and makes wheel clicks of scrolling.
final class X11Input: NativeInput {
  /// `window` is SDL's. Nil unless that is on X11.
  init?(window: OpaquePointer) {
    guard fv_x11_watch_trackpads(UnsafeMutableRawPointer(window)) else { return nil }
  }

  func inputs(from event: SDL_Event, in window: Window) -> [Input]? {
    var (event, report): (SDL_Event, fv_x11_report) = (event, fv_x11_report())
    guard fv_x11_take_report(&event, &report) else { return nil }
    let shift: Point = window.galleryShift(dx: report.dx, dy: report.dy)
    let step: TrackpadEvent
    switch report.phase {
    case .FV_X11_NOTHING: return []
    case .FV_X11_RESTED: step = .rested
    case .FV_X11_SCROLLED: step = .scrolled(by: shift, zooms: report.has_control)
    case .FV_X11_PINCHED:
      step = .pinched(scale: report.scale, twist: report.degrees * .pi / 180, by: shift)
    case .FV_X11_LIFTED: step = .lifted
    case .FV_X11_CANCELLED: step = .cancelled
    }
    return [.trackpad(step, at: window.galleryPoint(x: report.x, y: report.y))]
  }
}
