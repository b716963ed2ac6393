/// What is chosen at launch.
package struct Settings {
  /// One of the user's own commands, as the menu shows it.
  package struct Action {
    package var key: String
    package var command: String

    package init(key: String, command: String) {
      self.key = key
      self.command = command
    }
  }

  package var layout: LayoutStyle = .grid
  package var transition: Transition = .fluid
  /// Nil lets the window's width decide.
  package var columns: Int?
  package var appearance: Appearance = .dark
  package var reducesMotion: Bool = false
  /// Seconds for each slide, if the gallery is to begin with a slideshow.
  package var slideInterval: Double?
  package var isKiosk: Bool = false
  package var isMuted: Bool = false
  package var actions: [Action] = []
  /// Where the library was left in an earlier run.
  package var bookmark: Bookmark?

  package init() {}
}
