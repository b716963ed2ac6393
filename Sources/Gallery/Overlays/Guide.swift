/// The keys and gestures, for the help panel.
enum Guide {
  private static let keys: [PanelRow] = Command.allCases.map(\.entry).reduce(into: []) {
    rows, entry in
    let names: String = entry.shownKeys.joined(separator: ", ")
    if entry.traits.contains(.paired), let first = rows.popLast() {
      rows.append(
        PanelRow("\(first.name); \(names)", "\(first.value); \(entry.title.lowercased())"))
    } else if !names.isEmpty {
      rows.append(PanelRow(names, entry.title))
    }
  }

  private static let gestures: [PanelRow] = [
    PanelRow("Tap", "Open; toggle the controls"),
    PanelRow("Swipe", "Next or previous picture"),
    PanelRow("Drag down", "Close the picture"),
    PanelRow("Pinch", "Zoom; resize the cells"),
    PanelRow("Double tap", "Zoom in or out"),
    PanelRow("Long press", "Mark; drag on for more"),
    PanelRow("Hold a live photo", "Play it"),
    PanelRow("Swipe a compared picture", "Swap it for another"),
  ]

  static let rows: [PanelRow] = [PanelRow("Gestures")] + gestures + [PanelRow("Keys")] + keys
}
