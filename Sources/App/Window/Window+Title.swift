import CSDL2

extension Window {
  static func title(_ subject: String) -> String {
    subject.isEmpty ? "Fluidview" : "\(subject) – Fluidview"
  }

  func setTitle(subject: String) { SDL_SetWindowTitle(handle, Self.title(subject)) }
}
