import CSDL2
import Layout
import Posix

/// Puts a script's input into SDL's queue, from where it takes the same path as a person's.
struct EventWriter {
  /// Any id that no real device has.
  private static let touchID: SDL_TouchID = 0x7FFF_FFF0

  let session: Session
  private var fingers: [Int: Point] = [:]

  init(session: Session) { self.session = session }

  mutating func finger(_ phase: ScriptCommand.Phase, id: Int, at point: Point?) {
    let place: Point = point ?? fingers[id] ?? .zero
    fingers[id] = phase == .up ? nil : place
    let window: Size = session.window.points
    let touched: Point = session.window.rotation.toWindow(place, window: window)
    let type: SDL_EventType =
      phase == .down ? SDL_FINGERDOWN : phase == .move ? SDL_FINGERMOTION : SDL_FINGERUP
    var finger = SDL_TouchFingerEvent()
    (finger.type, finger.touchId, finger.fingerId) = (type.rawValue, Self.touchID, Int64(id))
    (finger.x, finger.y) = (Float(touched.x / window.width), Float(touched.y / window.height))
    send(SDL_Event(tfinger: finger))
  }

  func mouse(
    _ phase: ScriptCommand.Phase, at point: Point, modifier: String? = nil,
    button number: Int32 = SDL_BUTTON_LEFT
  ) {
    SDL_SetModState(modifier == nil ? KMOD_NONE : modifier == "ctrl" ? KMOD_LCTRL : KMOD_LSHIFT)
    defer { SDL_SetModState(KMOD_NONE) }
    let units: Point =
      session.window.rotation.toWindow(point, window: session.window.points)
      * session.window.unitsPerPoint
    let (x, y): (Int32, Int32) = (Int32(units.x.rounded()), Int32(units.y.rounded()))
    if phase == .move {
      var motion = SDL_MouseMotionEvent()
      (motion.type, motion.x, motion.y) = (SDL_MOUSEMOTION.rawValue, x, y)
      return send(SDL_Event(motion: motion))
    }
    var button = SDL_MouseButtonEvent()
    button.type = (phase == .down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP).rawValue
    button.state = UInt8(phase == .down ? SDL_PRESSED : SDL_RELEASED)
    (button.button, button.x, button.y) = (UInt8(number), x, y)
    send(SDL_Event(button: button))
  }

  func click(_ button: ScriptCommand.MouseButton, at point: Point) {
    let number: Int32 =
      switch button {
      case .right: SDL_BUTTON_RIGHT
      case .back: SDL_BUTTON_X1
      case .forward: SDL_BUTTON_X2
      }
    mouse(.down, at: point, button: number)
    mouse(.up, at: point, button: number)
  }

  func wheel(_ notches: Point, control: Bool) {
    var wheel = SDL_MouseWheelEvent()
    wheel.type = SDL_MOUSEWHEEL.rawValue
    (wheel.preciseX, wheel.preciseY) = (Float(notches.x), Float(notches.y))
    SDL_SetModState(control ? KMOD_LCTRL : KMOD_NONE)
    send(SDL_Event(wheel: wheel))
    SDL_SetModState(KMOD_NONE)
  }

  /// Keys go round the queue, since sdl2-compat can't take text into that.
  func key(_ chord: KeyChord) {
    session.press(KeyPress(chord: chord, text: chord.text))
    session.handle(.keyLifted)
  }

  func type(_ text: String) {
    for scalar in text.unicodeScalars { session.press(KeyPress(text: String(scalar))) }
  }

  /// Not by way of SDL's queue, from which sdl2-compat would return no path.
  func drop(_ path: FilePath) { session.library.send(.open([path.bytes])) }

  func loseFocus() {
    var window = SDL_WindowEvent()
    (window.type, window.event) = (
      SDL_WINDOWEVENT.rawValue, UInt8(SDL_WINDOWEVENT_FOCUS_LOST.rawValue)
    )
    send(SDL_Event(window: window))
  }

  private func send(_ event: SDL_Event) {
    var event: SDL_Event = event
    SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0)
    session.readEvents()
  }
}
