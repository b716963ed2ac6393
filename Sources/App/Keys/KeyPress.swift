import CSDL2

/// A key going down, with what it typed in the user's layout.
struct KeyPress {
  /// The first letter of the Greek block. No Latin layout has a key beyond it.
  private static let firstForeignCode: SDL_Keycode = 0x370

  /// Nil for text that came with no key, as from an on-screen keyboard, or by way of AltGr.
  var chord: KeyChord?
  /// The key at the same place on a US keyboard, where the layout has no Latin letters.
  var latin: KeyChord?
  var text: String?
  var isRepeat: Bool = false

  /// The sign or digit that it typed. The keypad's digits are keys of their own.
  var typed: KeyChord? {
    guard var typed = text.flatMap(KeyChord.init(typing:)),
      chord == nil || chord?.character != nil || typed.character?.isSign == true
    else { return nil }
    // X11 types a digit with ctrl held too.
    (typed.hasControl, typed.hasAlt) = (chord?.hasControl == true, chord?.hasAlt == true)
    return typed
  }

  /// Whether it is part of writing, even if it has typed nothing yet, as an accent's key hasn't.
  var writes: Bool {
    guard let chord else { return true }
    let isKeypad: Bool = (SDLK_KP_DIVIDE.rawValue...SDLK_KP_PERIOD.rawValue).contains(
      UInt32(truncatingIfNeeded: chord.code))
    return !chord.hasControl && !chord.hasAlt
      && (text != nil || chord.character != nil
        || (isKeypad && chord.code != SDLK_KP_ENTER.rawValue))
  }
}

extension KeyPress {
  /// Nil with the logo key, which is the desktop's.
  init?(_ event: SDL_KeyboardEvent, text: String?) {
    func isHeld(_ keys: SDL_Keymod) -> Bool { UInt32(event.keysym.mod) & keys.rawValue != 0 }
    guard !isHeld(KMOD_GUI) else { return nil }
    self.init(text: text, isRepeat: event.repeat != 0)
    var key = KeyChord(
      code: event.keysym.sym, hasControl: isHeld(KMOD_CTRL), hasShift: isHeld(KMOD_SHIFT),
      hasAlt: isHeld(KMOD_ALT) || isHeld(KMOD_MODE))
    // The right alt key is AltGr where it makes a key type something else.
    if key.hasAlt, !isHeld(KMOD_LALT), let text,
      text.lowercased() != key.character.map(String.init)
    {
      return
    }
    chord = key
    let place: SDL_Scancode = event.keysym.scancode
    let isLetterPlace: Bool = (SDL_SCANCODE_A.rawValue...SDL_SCANCODE_Z.rawValue).contains(
      place.rawValue)
    // Greek has a semicolon on the q key.
    let sample: SDL_Keycode = isLetterPlace ? SDL_GetKeyFromScancode(SDL_SCANCODE_A) : key.code
    guard sample >= Self.firstForeignCode, KeyChord(code: sample).character != nil else { return }
    key.code = SDL_GetKeyFromName(SDL_GetScancodeName(place))
    latin = key.normalized
  }
}
