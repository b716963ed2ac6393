import CSDL2
import Gallery

final class X11Input: NativeInput {
  /// `window` is SDL's. Nil unless that is on X11.
  init?(window: OpaquePointer) { return nil }

  func inputs(from event: SDL_Event, in window: Window) -> [Input]? { nil }
}
