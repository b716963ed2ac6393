import Gallery

/// What the desktop's session says and asks: dark or light, and a screen reader's questions.
final class Desktop {
  /// Made before the window, so that its answers come while that opens.
  init(options: Options, wake: @escaping @Sendable () -> Void) {}

  /// For the first frame. Nil where the desktop has no wish, or a theme was given.
  func firstAppearance() -> Appearance? { nil }

  func takeInputs() -> [Input] { [] }

  /// Called after each drawn frame, and after each line of a script.
  func follow(_ gallery: Gallery, in window: Window) {}

  func end() {}
}
