import CSDL2
import Gallery
import Layout

/// Turns SDL's events into the gallery's input.
struct EventReader {
  /// SDL's mouse id on the events that it makes up from touches, and its touch id for the reverse.
  private static let touchMouseID: UInt32 = .max
  private static let mouseTouchID: SDL_TouchID = -1

  private var mouse: Point?
  private var isButtonDown: Bool = false

  mutating func inputs(from event: SDL_Event, in window: Window) -> [Input] {
    switch SDL_EventType(event.type) {
    case SDL_QUIT: return [.command(.quit)]
    case SDL_KEYDOWN:
      let command: Command? = Command(key: event.key.keysym, isRepeat: event.key.repeat != 0)
      return command.map { [.command($0)] } ?? []
    case SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP:
      return inputs(from: event.tfinger, window: window.viewport.size)
    case SDL_MOUSEMOTION where event.motion.which != Self.touchMouseID:
      let point: Point = locateMouse(x: event.motion.x, y: event.motion.y, in: window)
      return [isButtonDown ? .move(.mouse, point) : .hover(point)]
    case SDL_MOUSEBUTTONDOWN where event.button.which != Self.touchMouseID,
      SDL_MOUSEBUTTONUP where event.button.which != Self.touchMouseID:
      return inputs(from: event.button, in: window)
    case SDL_MOUSEWHEEL:
      let notches: Point = Point(x: Double(event.wheel.preciseX), y: Double(event.wheel.preciseY))
      let zooms: Bool = SDL_GetModState().rawValue & KMOD_CTRL.rawValue != 0
      return [.wheel(notches, at: mouse ?? window.viewport.frame.center, zooms: zooms)]
    case SDL_WINDOWEVENT where event.window.event == SDL_WINDOWEVENT_FOCUS_LOST.rawValue:
      isButtonDown = false
      return [.lostFocus]
    default: return []
    }
  }

  private func inputs(from finger: SDL_TouchFingerEvent, window: Size) -> [Input] {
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
    let point: Point = Point(
      x: points(finger.x, of: window.width), y: points(finger.y, of: window.height))
    switch SDL_EventType(finger.type) {
    case SDL_FINGERDOWN: return [.down(pointer, point)]
    case SDL_FINGERMOTION: return [.move(pointer, point)]
    default: return [.up(pointer)]
    }
  }

  private mutating func inputs(from button: SDL_MouseButtonEvent, in window: Window) -> [Input] {
    let isDown: Bool = button.state == SDL_PRESSED
    if button.button == SDL_BUTTON_X1 && isDown { return [.command(.back)] }
    guard button.button == SDL_BUTTON_LEFT else { return [] }
    let before: Point? = mouse
    let point: Point = locateMouse(x: button.x, y: button.y, in: window)
    isButtonDown = isDown
    if isDown { return [.down(.mouse, point)] }
    return point == before ? [.up(.mouse)] : [.move(.mouse, point), .up(.mouse)]
  }

  private mutating func locateMouse(x: Int32, y: Int32, in window: Window) -> Point {
    let point: Point = Point(x: Double(x), y: Double(y)) * (1 / window.unitsPerPoint)
    mouse = point
    return point
  }
}
