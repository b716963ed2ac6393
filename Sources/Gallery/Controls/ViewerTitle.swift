import Layout

/// The two lines of the viewer's top bar, in the fullest wording that has room.
struct ViewerTitle {
  /// Points that the lines must have to stand in the middle, and not beside the back button.
  private static let leastCenteredWidth: Double = 300

  let main: String
  let style: TextStyle
  let detail: String
  let room: Rect
  let isCentered: Bool

  /// `mains` are wordings of the first line, the longest first. `details` are the parts of the
  /// second, of which the last are left out first.
  init(mains: [String], details: [String], between: Rect, window: Size, measure: TextMeasure) {
    let middle: Rect = Button.centered(between, in: window)
    isCentered = middle.width >= Self.leastCenteredWidth
    let room: Rect = isCentered ? middle : between
    self.room = room
    let choices: [(String, TextStyle)] = mains.flatMap { [($0, .headline), ($0, .captionTitle)] }
    (main, style) =
      choices.first { $0.fits(room.width, style: $1, measure: measure) } ?? choices.last ?? (
        "", .headline
      )
    detail = details.dotted(fitting: room.width, style: .caption, measure: measure)
  }
}
