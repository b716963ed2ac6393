/// The keys and gestures, for the help panel.
enum Guide {
  private static let gestures: [PanelRow] = [
    PanelRow("Gestures"),
    PanelRow("Tap", "Open; toggle the controls"),
    PanelRow("Swipe", "Next or previous picture"),
    PanelRow("Drag down", "Close the picture"),
    PanelRow("Swipe from the left edge", "Go up a folder; end a search"),
    PanelRow("Pinch", "Zoom; resize the cells"),
    PanelRow("Double tap", "Zoom in or out"),
    PanelRow("Long press", "Mark; drag on for more"),
    PanelRow("Hold a live photo", "Play it"),
    PanelRow("Swipe a compared picture", "Swap it for another"),
    PanelRow("Trackpad", "Two fingers scroll, swipe, drag and pinch"),
    PanelRow("Right click", "A picture's menu"),
  ]

  static func rows(for settings: Settings, gesturesFirst: Bool) -> [PanelRow] {
    let actions: [PanelRow] = settings.actions.map { PanelRow($0.key, $0.title) }
    let keys: [PanelRow] =
      [PanelRow("Keys")] + (settings.isKiosk ? [] : actions) + keyRows(for: settings)
    return gesturesFirst ? gestures + keys : keys + gestures
  }

  private static func keyRows(for settings: Settings) -> [PanelRow] {
    var rows: [PanelRow] = []
    var hasRow = false
    for command in Command.allCases {
      let entry: CommandEntry = command.entry
      let names: String = settings.keys(of: command).joined(separator: ", ")
      let hadRow: Bool = exchange(&hasRow, with: !names.isEmpty)
      guard hasRow else { continue }
      if entry.traits.contains(.paired), hadRow, let first = rows.popLast() {
        rows.append(
          PanelRow("\(first.name); \(names)", "\(first.value); \(entry.title.lowercased())"))
      } else {
        rows.append(PanelRow(names, entry.title))
      }
    }
    return rows
  }
}
