import CSDL2
import Gallery

extension Command {
  /// What a key asks for. Only commands that move or zoom repeat while it is held.
  init?(key: SDL_Keysym, isRepeat: Bool) {
    func holds(_ modifier: SDL_Keymod) -> Bool { UInt32(key.mod) & modifier.rawValue != 0 }
    let code: SDL_KeyCode = SDL_KeyCode(UInt32(truncatingIfNeeded: key.sym))
    guard !holds(KMOD_ALT), !holds(KMOD_GUI),
      let command: Command = Self.command(for: code, shift: holds(KMOD_SHIFT)),
      !holds(KMOD_CTRL) || Self.alsoWithControl.contains(command),
      !isRepeat || !Self.onlyOnce.contains(command)
    else { return nil }
    self = command
  }

  private static var alsoWithControl: [Command] {
    [.quit, .zoomIn, .zoomOut, .fit, .first, .last, .retry]
  }

  private static var onlyOnce: [Command] { [.open, .back, .fullscreen, .retry] }

  private static func command(for code: SDL_KeyCode, shift: Bool) -> Command? {
    switch code {
    case SDLK_LEFT, SDLK_h: shift ? .panLeft : .left
    case SDLK_RIGHT, SDLK_l: shift ? .panRight : .right
    case SDLK_UP, SDLK_k: .up
    case SDLK_DOWN, SDLK_j: .down
    case SDLK_RETURN, SDLK_KP_ENTER: .open
    case SDLK_ESCAPE, SDLK_AC_BACK: .back
    case SDLK_SPACE: .next
    case SDLK_BACKSPACE: .previous
    case SDLK_HOME: .first
    case SDLK_END: .last
    case SDLK_g: shift ? .last : .first
    case SDLK_PAGEUP: .pageUp
    case SDLK_PAGEDOWN: .pageDown
    case SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS: .zoomIn
    case SDLK_MINUS, SDLK_KP_MINUS: .zoomOut
    case SDLK_0, SDLK_KP_0: .fit
    case SDLK_1, SDLK_KP_1: .actualPixels
    case SDLK_r, SDLK_F5: .retry
    case SDLK_f, SDLK_F11: .fullscreen
    case SDLK_q: .quit
    default: nil
    }
  }
}
