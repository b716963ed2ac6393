/// The keys and gestures, for the help panel.
enum Guide {
  private static let keys: [PanelRow] = Command.allCases.map(\.entry).filter {
    !$0.shownKeys.isEmpty
  }
  .map { PanelRow($0.shownKeys.joined(separator: ", "), $0.title) }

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
