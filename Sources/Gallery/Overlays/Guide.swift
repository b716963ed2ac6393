/// The keys and gestures, for the help panel and for `--help`.
package enum Guide {
  package static let keys: [PanelRow] = [
    PanelRow("Arrows, hjkl", "Move"),
    PanelRow("Return, Escape", "Open; go back"),
    PanelRow("Space, Backspace", "Next; previous"),
    PanelRow("Home, End, g, G", "First; last"),
    PanelRow("+ - 0 1", "Zoom in; out; fit; actual pixels"),
    PanelRow("< >", "Turn the view"),
    PanelRow("m", "Mark or unmark"),
    PanelRow("shift+m", "Show only the marked"),
    PanelRow("ctrl+a", "Mark all; with shift, none"),
    PanelRow("Delete", "Move to the trash"),
    PanelRow("shift+x", "Trash all that aren't marked"),
    PanelRow("ctrl+z", "Undo the last trash"),
    PanelRow("ctrl+c", "Copy the path"),
    PanelRow("/", "Filter by name"),
    PanelRow("i, ?", "Info; keys and gestures"),
    PanelRow("o, shift+o", "Menu; order"),
    PanelRow("s", "Slideshow"),
    PanelRow("r", "Retry what failed"),
    PanelRow("f, q", "Fullscreen; quit"),
  ]

  private static let gestures: [PanelRow] = [
    PanelRow("Tap", "Open; toggle the controls"),
    PanelRow("Swipe", "Next or previous picture"),
    PanelRow("Drag down", "Close the picture"),
    PanelRow("Pinch", "Zoom; resize the cells"),
    PanelRow("Double tap", "Zoom in or out"),
    PanelRow("Long press", "Mark; drag on for more"),
  ]

  static let rows: [PanelRow] = [PanelRow("Gestures")] + gestures + [PanelRow("Keys")] + keys
}
