import CSDL2
import Gallery
import Layout

/// Turns SDL's events, but for keys going down, into the gallery's input.
struct EventReader {
  /// SDL's mouse id on the events that it makes up from touches, and its touch id for the reverse.
  private static let touchMouseID: UInt32 = .max
  private static let mouseTouchID: SDL_TouchID = -1

  private var dropped: [[UInt8]] = []
  private var mouse: Point?
  private var isButtonDown: Bool = false

  /// All the paths of a drop, once the last has come.
  mutating func droppedPaths(after drop: SDL_DropEvent) -> [[UInt8]]? {
    if let path = drop.file {
      dropped.append(Array(UnsafeRawBufferPointer(start: path, count: SDL_strlen(path))))
      SDL_free(path)
      return nil
    }
    defer { dropped = [] }
    return dropped.isEmpty ? nil : dropped
  }

  mutating func inputs(from event: SDL_Event, in window: Window) -> [Input] {
    switch SDL_EventType(event.type) {
    case SDL_KEYUP: return [.keyLifted]
    case SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP:
      return inputs(from: event.tfinger, in: window)
    case SDL_MOUSEMOTION where event.motion.which != Self.touchMouseID:
      // A window that opens under a resting mouse is told of a motion that nobody made.
      let before: Point? = mouse
      let point: Point = locateMouse(x: event.motion.x, y: event.motion.y, in: window)
      if isButtonDown { return [.move(.mouse, point)] }
      return window.video.isVisible && (before ?? point) == point ? [] : [.hover(point)]
    case SDL_MOUSEBUTTONDOWN where event.button.which != Self.touchMouseID,
      SDL_MOUSEBUTTONUP where event.button.which != Self.touchMouseID:
      return inputs(from: event.button, in: window)
    case SDL_MOUSEWHEEL:
      let notches = Point(x: Double(event.wheel.preciseX), y: Double(event.wheel.preciseY))
      let zooms: Bool = SDL_GetModState().rawValue & KMOD_CTRL.rawValue != 0
      return [.wheel(notches, at: mouse ?? window.viewport.frame.center, zooms: zooms)]
    case SDL_WINDOWEVENT where event.window.event == SDL_WINDOWEVENT_FOCUS_LOST.rawValue:
      isButtonDown = false
      return [.lostFocus]
    case SDL_WINDOWEVENT where event.window.event == SDL_WINDOWEVENT_LEAVE.rawValue:
      return [.mouseLeft]
    default: return []
    }
  }

  private func inputs(from finger: SDL_TouchFingerEvent, in window: Window) -> [Input] {
    // A trackpad's fingers aren't on the screen.
    let device: SDL_TouchDeviceType = SDL_GetTouchDeviceType(finger.touchId)
    guard finger.touchId != Self.mouseTouchID, finger.x.isFinite, finger.y.isFinite,
      device == SDL_TOUCH_DEVICE_DIRECT || device == SDL_TOUCH_DEVICE_INVALID
    else { return [] }
    // SDL gives fractions of the window as Floats, whose last digits are noise.
    func points(_ fraction: Float, of side: Double) -> Double {
      (Double(fraction) * side * 1000).rounded() / 1000
    }
    let pointer: Pointer = .finger(Int(finger.fingerId))
    let size: Size = window.points
    let point: Point = window.rotation.toGallery(
      Point(x: points(finger.x, of: size.width), y: points(finger.y, of: size.height)), window: size
    )
    switch SDL_EventType(finger.type) {
    case SDL_FINGERDOWN: return [.down(pointer, point)]
    case SDL_FINGERMOTION: return [.move(pointer, point)]
    default: return [.up(pointer)]
    }
  }

  private mutating func inputs(from button: SDL_MouseButtonEvent, in window: Window) -> [Input] {
    let isDown: Bool = button.state == SDL_PRESSED
    switch Int32(button.button) {
    case SDL_BUTTON_LEFT: break
    case SDL_BUTTON_RIGHT where isDown:
      return [.menuClick(locateMouse(x: button.x, y: button.y, in: window))]
    case SDL_BUTTON_X1 where isDown: return [.command(.back)]
    case SDL_BUTTON_X2 where isDown: return [.command(.forward)]
    default: return []
    }
    let before: Point? = mouse
    let point: Point = locateMouse(x: button.x, y: button.y, in: window)
    let modifiers: UInt32 = SDL_GetModState().rawValue
    if isDown && modifiers & (KMOD_CTRL.rawValue | KMOD_SHIFT.rawValue) != 0 {
      return [.markingClick(point, extends: modifiers & KMOD_SHIFT.rawValue != 0)]
    }
    isButtonDown = isDown
    if isDown { return [.down(.mouse, point)] }
    return point == before ? [.up(.mouse)] : [.move(.mouse, point), .up(.mouse)]
  }

  private mutating func locateMouse(x: Int32, y: Int32, in window: Window) -> Point {
    let point: Point = window.galleryPoint(x: Double(x), y: Double(y))
    mouse = point
    return point
  }
}
