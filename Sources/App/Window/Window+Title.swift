import CSDL2
import CX11

extension Window {
  /// Unicode scalars. Any file's name fits, and Wayland ends a program whose title passes 4 KB.
  private static let longestSubject: Int = 255

  /// One line, whatever a file or a feed is called.
  static func title(_ subject: String) -> String {
    guard !subject.isEmpty else { return "Fluidview" }
    let scalars: [Unicode.Scalar] = subject.unicodeScalars.prefix(longestSubject).map {
      $0.properties.generalCategory == .control ? " " : $0
    }
    return "\(String(String.UnicodeScalarView(scalars))) – Fluidview"
  }

  func setTitle(subject: String) {
    let title: String = Self.title(subject)
    if video.driver == "x11", fv_x11_set_title(UnsafeMutableRawPointer(handle), title) { return }
    SDL_SetWindowTitle(handle, title)
  }
}
