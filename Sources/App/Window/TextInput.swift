import CSDL2

/// Asks for an on-screen keyboard only while there is something to type in. Typed text must go on
/// coming after that, since punctuation is known by it.
struct TextInput {
  /// Points of the search and its chips, from the top.
  private static let fieldReach: Double = 104
  private static let screenKeyboardHint: String = "SDL_ENABLE_SCREEN_KEYBOARD"

  private var isTyping: Bool = false

  mutating func follow(isTyping: Bool, in window: Window) {
    // Stopping would drop the text that is still in the queue, so it waits for that.
    guard isTyping != self.isTyping, SDL_HasEvent(SDL_TEXTINPUT.rawValue) == SDL_FALSE else {
      return
    }
    self.isTyping = isTyping
    // Under sdl2-compat only a fresh start brings the keyboard up.
    SDL_StopTextInput()
    guard isTyping else { return goOnWithoutKeyboard() }
    // An on-screen keyboard keeps this part of the window in view.
    var field = SDL_Rect(
      x: 0, y: 0, w: Int32(window.size.width), h: Int32(Self.fieldReach * window.unitsPerPoint))
    SDL_SetTextInputRect(&field)
    SDL_StartTextInput()
  }

  private func goOnWithoutKeyboard() {
    SDL_EventState(SDL_TEXTINPUT.rawValue, SDL_ENABLE)
    // That is enough for SDL 2 itself. sdl2-compat has stopped the window's input too.
    guard VideoSystem.isOverSDL3 else { return }
    SDL_SetHint(Self.screenKeyboardHint, "0")
    SDL_StartTextInput()
    SDL_ResetHint(Self.screenKeyboardHint)
  }
}
