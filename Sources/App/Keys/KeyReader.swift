import CSDL2

/// Reads SDL's key events. A key and the text that it typed are two of those, but one press.
enum KeyReader {
  static func press(from event: SDL_Event) -> KeyPress? {
    switch SDL_EventType(event.type) {
    case SDL_KEYDOWN: KeyPress(event.key, text: takeFollowingText())
    case SDL_TEXTINPUT: KeyPress(text: text(of: event))
    default: nil
    }
  }

  private static func takeFollowingText() -> String? {
    var next = SDL_Event()
    let (first, last) = (SDL_KEYDOWN.rawValue, SDL_TEXTINPUT.rawValue)
    guard SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, first, last) == 1, next.type == last,
      SDL_PeepEvents(&next, 1, SDL_GETEVENT, last, last) == 1
    else { return nil }
    return text(of: next)
  }

  private static func text(of event: SDL_Event) -> String {
    withUnsafeBytes(of: event.text.text) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
  }
}
