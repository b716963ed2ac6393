import CSDL2
import Gallery

/// What each key asks for. The user's own actions come before the built-in commands.
struct KeyMap {
  let actions: [KeyChord]

  /// Only commands that move or zoom repeat while their key is held.
  func command(for chord: KeyChord, isRepeat: Bool) -> Command? {
    if let number = actions.firstIndex(of: chord) {
      return isRepeat || chord.isKnownByText ? nil : .action(number)
    }
    let code = SDL_KeyCode(UInt32(truncatingIfNeeded: chord.code))
    if let command = Self.repeating(code, shift: chord.hasShift) { return command }
    if isRepeat { return nil }
    return chord.hasControl
      ? Self.withControl(code, shift: chord.hasShift) : Self.single(code, shift: chord.hasShift)
  }

  func command(forTyped text: String) -> Command? {
    if let number = actions.firstIndex(where: { $0.isKnownByText && $0.text == text }) {
      return .action(number)
    }
    return ["/": .filter, "?": .help, "<": .turnLeft, ">": .turnRight][text]
  }

  private static func repeating(_ code: SDL_KeyCode, shift: Bool) -> Command? {
    switch code {
    case SDLK_LEFT, SDLK_h: shift ? .panLeft : .left
    case SDLK_RIGHT, SDLK_l: shift ? .panRight : .right
    case SDLK_UP, SDLK_k: .up
    case SDLK_DOWN, SDLK_j: .down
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
    default: nil
    }
  }

  private static func single(_ code: SDL_KeyCode, shift: Bool) -> Command? {
    switch code {
    case SDLK_RETURN, SDLK_KP_ENTER: .open
    case SDLK_ESCAPE, SDLK_AC_BACK: .back
    case SDLK_m: shift ? .onlyMarked : .mark
    case SDLK_DELETE: .trash
    case SDLK_x where shift: .trashUnmarked
    case SDLK_i: .info
    case SDLK_o: shift ? .sortMenu : .menu
    case SDLK_APPLICATION, SDLK_F10: .menu
    case SDLK_F1: .help
    case SDLK_s: .slideshow
    case SDLK_r, SDLK_F5: .retry
    case SDLK_f, SDLK_F11: .fullscreen
    case SDLK_q: .quit
    default: nil
    }
  }

  private static func withControl(_ code: SDL_KeyCode, shift: Bool) -> Command? {
    switch code {
    case SDLK_a: shift ? .unmarkAll : .markAll
    case SDLK_c: .copyPath
    case SDLK_f: .filter
    case SDLK_r: .retry
    case SDLK_z where !shift: .undo
    case SDLK_q, SDLK_w: .quit
    default: nil
    }
  }
}
