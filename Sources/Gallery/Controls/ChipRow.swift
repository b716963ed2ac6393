import Layout
import Model

/// The searches that are on offer, in a row under the header that scrolls sideways.
struct ChipRow {
  /// In points.
  static let height: Double = 48
  private static let margin: Double = 12
  private static let gap: Double = 8

  private(set) var chips: [Chip] = []
  var scroller: Scroller = Scroller()
  /// Where each begins, and then where the last ends, with its gap.
  private var starts: [Double] = [margin]

  static func area(in window: Size) -> Rect {
    Rect(x: 0, y: CellStyle.headerHeight, width: window.width, height: height)
  }

  /// Those that are on come first, so a change of them goes back to the start.
  mutating func set(_ new: [Chip], window: Size, measure: TextMeasure) {
    let keepsPlace: Bool = new.filter(\.isOn).map(\.title) == chips.filter(\.isOn).map(\.title)
    chips = new
    starts = new.reduce(into: [Self.margin]) {
      $0.append(
        $0[$0.count - 1] + min(measure($1.title, .subhead, 4000).width, 180).rounded(.up) + 28
          + Self.gap)
    }
    let width: Double = starts[chips.count] - Self.gap + Self.margin
    scroller.refit(
      range: 0...max(0, width - window.width), viewport: window.width,
      offset: keepsPlace ? scroller.offset : 0)
  }

  func frame(of place: Int) -> Rect {
    Rect(
      x: starts[place] - scroller.offset, y: CellStyle.headerHeight + 4,
      width: starts[place + 1] - starts[place] - Self.gap, height: 34)
  }

  /// The gaps count, as does the whole height of the row.
  func place(atX x: Double) -> Int? {
    chips.indices.first {
      (frame(of: $0).x - Self.gap / 2...frame(of: $0).maxX + Self.gap / 2).contains(x)
    }
  }

  func drawables(in window: Size, theme: Theme, pressed: Int?) -> [Drawable] {
    [.fill(Shape(Self.area(in: window)), theme.ground)]
      + chips.indices.filter { frame(of: $0).maxX > 0 && frame(of: $0).x < window.width }.flatMap {
        (place: Int) -> [Drawable] in
        let (chip, frame) = (chips[place], frame(of: place))
        let words = Rect(x: frame.x + 12, y: frame.y, width: frame.width - 24, height: frame.height)
        return [
          .fill(
            Shape(capsule: frame),
            (chip.isOn ? theme.accent : theme.well).opacity(place == pressed ? 0.6 : 1)),
          .label(
            Label(
              chip.title, .subhead, chip.isOn ? .white : theme.text, in: words, isCentered: true)),
        ]
      }
  }
}
