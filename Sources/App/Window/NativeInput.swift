import CSDL2
import Gallery

/// Input that is read from the display server itself, since SDL 2 drops or flattens it.
protocol NativeInput: AnyObject {
  /// What an event of SDL's queue comes to. Nil leaves it to `EventReader`.
  func inputs(from event: SDL_Event, in window: Window) -> [Input]?
}
