import Layout
import Model

/// The layout of a page with a picture and its text, in points from the page's top left.
struct DetailPage {
  private static let margin: Double = 20
  /// Longer lines than this are hard to read.
  private static let widestText: Double = 680

  let picture: Rect
  private(set) var labels: [Label] = []
  private(set) var height: Double = 0

  /// It keeps clear of `bars`: so many points at the top, and at the foot.
  init(
    caption: Asset, shape: Size?, window: Size, bars: (top: Double, foot: Double), theme: Theme,
    measure: TextMeasure
  ) {
    let width: Double = max(1, min(Self.widestText, window.width - 2 * Self.margin))
    let details: String = [caption.subtitle, caption.date].compactMap { $0 }.joined(
      separator: " · ")
    let blocks: [(text: String, style: TextStyle, color: Color, gapAbove: Double)] = [
      (caption.name, .title, theme.text, Self.margin),
      (details, .subhead, theme.secondaryText, 2),
      (caption.text ?? "", .body, theme.text, 16),
    ]
    var y: Double = 0
    for block in blocks
    where !block.text.isEmpty {
      let frame = Rect(
        x: (window.width - width) / 2, y: y + block.gapAbove, width: width,
        height: measure(block.text, block.style, width).height)
      labels.append(Label(block.text, block.style, block.color, in: frame, maximumLines: 0))
      y = frame.maxY
    }
    y += max(2 * Self.margin, bars.foot + Self.margin)

    // Text leaves the picture half the window at least; without any, the picture gets the rest.
    let room = Size(
      width: window.width, height: max(1, max(window.height / 2, window.height - y) - bars.top))
    let size: Size = (shape ?? Size(width: 16, height: 9)).fitting(room)
    let top: Double = bars.top + (caption.text == nil ? (room.height - size.height) / 2 : 0)
    picture = Rect(origin: Point(x: (window.width - size.width) / 2, y: top), size: size)
    for index in labels.indices { labels[index].frame.y += picture.maxY }
    height = picture.maxY + y
  }
}
