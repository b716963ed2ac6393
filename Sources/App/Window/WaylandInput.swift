import CSDL2
import CWayland
import Gallery
import Layout

/// Touches, wheels and trackpads, read from the compositor in place of SDL's account of them.
final class WaylandInput: NativeInput {
  /// The points that the gallery scrolls for a notch.
  private static let notchDistance: Double = 120

  /// Call it before SDL starts. sdl2-compat would hide the desktop's scale and count in pixels,
  /// which makes everything small, and SDL's units other than the compositor's.
  static func keepDesktopUnits() {
    SDL_SetHintWithPriority("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0", SDL_HINT_OVERRIDE)
  }

  /// `window` is SDL's. Nil unless that is on Wayland.
  init?(window: OpaquePointer) {
    guard fv_wayland_read_input(UnsafeMutableRawPointer(window)) else { return nil }
  }

  func inputs(from event: SDL_Event, in window: Window) -> [Input]? {
    var native = fv_wayland_input()
    if withUnsafePointer(to: event, { fv_wayland_take_input($0, &native) }) {
      return [input(from: native, in: window)]
    }
    // A script's events come from no device and name no window.
    switch SDL_EventType(event.type) {
    case SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP:
      return event.tfinger.windowID == 0 ? nil : []
    case SDL_MOUSEWHEEL: return event.wheel.windowID == 0 ? nil : []
    default: return nil
    }
  }

  private func input(from native: fv_wayland_input, in window: Window) -> Input {
    let pointsPerUnit: Double = 1 / window.unitsPerPoint
    let place: Point = window.galleryPoint(x: native.x, y: native.y)
    let shift: Point = window.galleryShift(dx: native.dx, dy: native.dy)
    let notches = Point(x: native.dx, y: -native.dy)
    let finger: Pointer = .finger(Int(truncatingIfNeeded: native.finger))
    let zooms: Bool = SDL_GetModState().rawValue & KMOD_CTRL.rawValue != 0
    return switch native.kind {
    case .FV_WAYLAND_FINGER_DOWN: .down(finger, place)
    case .FV_WAYLAND_FINGER_MOVED: .move(finger, place)
    case .FV_WAYLAND_FINGER_UP: .up(finger)
    case .FV_WAYLAND_FINGERS_CANCELLED: .lostFocus
    case .FV_WAYLAND_WHEEL: .wheel(notches, at: place, zooms: zooms)
    case .FV_WAYLAND_ROLLED:
      .wheel(notches * (pointsPerUnit / Self.notchDistance), at: place, zooms: zooms)
    case .FV_WAYLAND_RESTED: .trackpad(.rested, at: place)
    case .FV_WAYLAND_SCROLLED: .trackpad(.scrolled(by: shift * -1, zooms: zooms), at: place)
    case .FV_WAYLAND_PINCHED:
      .trackpad(.pinched(scale: native.scale, twist: native.twist, by: shift), at: place)
    case .FV_WAYLAND_LIFTED: .trackpad(.lifted, at: place)
    case .FV_WAYLAND_CANCELLED: .trackpad(.cancelled, at: place)
    }
  }
}
