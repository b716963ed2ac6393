import Layout
import Model

/// A name and its value. A row with no value is a heading.
package struct PanelRow: Equatable, Sendable {
  package var name: String
  package var value: String

  package init(_ name: String, _ value: String = "") {
    self.name = name
    self.value = value
  }
}

/// A sheet of rows that slides in: from the right, or from the bottom of a narrow window.
struct Panel {
  enum Kind {
    case info, help
  }

  private static let width: Double = 360
  private static let margin: Double = 8
  private static let padding: Double = 18
  private static let nameWidth: Double = 126
  static let titleHeight: Double = 52
  /// Of a narrow window's height.
  private static let infoShare: Double = 0.48
  private static let histogramHeight: Double = 64

  let kind: Kind
  var rows: [PanelRow] = []
  /// For info: the picture whose details were last asked for, and the last that came.
  var subject: AssetID?
  var details: PictureDetails?
  var scroller: Scroller = Scroller()
  /// Where it rests, and how far it has to go to be out of the window.
  private(set) var frame: Rect = Rect(size: .zero)
  private(set) var exit: Point = .zero
  /// From the top left of the part that scrolls.
  private(set) var labels: [Label] = []

  init(kind: Kind) { self.kind = kind }

  /// What the info panel takes of the window's right, or else of its foot. It is the same for every
  /// picture, so that paging moves nothing.
  static func infoReach(in window: Size) -> Size {
    isNarrow(window)
      ? Size(width: 0, height: (window.height * infoShare).rounded() + 2 * margin)
      : Size(width: width + 2 * margin, height: 0)
  }

  private static func isNarrow(_ window: Size) -> Bool {
    window.width < 1.7 * width || window.width < 0.8 * window.height
  }

  /// In the part that scrolls.
  var histogram: Rect {
    Rect(x: Self.padding, y: 0, width: frame.width - 2 * Self.padding, height: Self.histogramHeight)
  }

  var title: String { kind == .info ? "Info" : "Keys and gestures" }

  var closeButton: Button {
    Button(
      command: kind == .info ? .info : .help, look: .icon(.close),
      frame: Rect(
        x: frame.maxX - Button.side - 4, y: frame.y + 4, width: Button.side, height: Button.side))
  }

  mutating func layOut(in window: Size, theme: Theme, measure: TextMeasure) {
    let isNarrow: Bool = kind == .info ? Self.isNarrow(window) : window.width < 1.7 * Self.width
    let width: Double = isNarrow ? window.width - 2 * Self.margin : Self.width
    let contentHeight: Double = setRows(width: width, theme: theme, measure: measure)
    // Info ends above the bottom bar, and a video's.
    let foot: Double =
      kind == .info
      ? window.height - Toolbar.filmstripArea(in: window).y + ButtonBar.reach + Self.margin
      : Self.margin
    let room: Double = window.height - CellStyle.headerHeight - Self.margin - foot
    let height: Double = max(
      Self.titleHeight,
      isNarrow && kind == .info
        ? Self.infoReach(in: window).height - 2 * Self.margin
        : min(Self.titleHeight + contentHeight, room))
    frame = Rect(
      x: window.width - Self.margin - width,
      y: isNarrow ? window.height - Self.margin - height : CellStyle.headerHeight + Self.margin,
      width: width, height: height)
    exit = isNarrow ? Point(x: 0, y: height + Self.margin) : Point(x: width + Self.margin, y: 0)
    scroller.refit(
      range: 0...max(0, Self.titleHeight + contentHeight - height), viewport: height,
      offset: scroller.offset)
  }

  /// Returns the height of them all.
  private mutating func setRows(width: Double, theme: Theme, measure: TextMeasure) -> Double {
    let nameWidth: Double = kind == .info ? 88 : Self.nameWidth
    let valueX: Double = Self.padding + nameWidth + 10
    var y: Double = kind == .info ? Self.histogramHeight + 14 : 0
    labels = []
    func add(_ text: String, _ style: TextStyle, _ color: Color, x: Double, width: Double) -> Double
    {
      let frame = Rect(x: x, y: y, width: width, height: measure(text, style, width).height)
      labels.append(Label(text, style, color, in: frame, maximumLines: 0))
      return frame.height
    }
    for row in rows {
      if row.value.isEmpty {
        y += labels.isEmpty ? 0 : 12
        y +=
          8
          + add(
            row.name, .captionTitle, theme.accent, x: Self.padding, width: width - 2 * Self.padding)
      } else {
        let name: Double = add(
          row.name, .subhead, theme.secondaryText, x: Self.padding, width: nameWidth)
        y +=
          8
          + max(
            name,
            add(row.value, .subhead, theme.text, x: valueX, width: width - valueX - Self.padding))
      }
    }
    return y + Self.padding - 8
  }
}

extension PictureDetails {
  /// `size` is in pixels, and `duration` in seconds.
  func rows(size: Size?, duration: Double?, judgement: Judgement) -> [PanelRow] {
    let pixels: String? = size.map {
      let megapixels: Double = ($0.width * $0.height / 1e5).rounded() / 10
      let figure: String = "\(megapixels)".split(separator: ".")
        .joined(separator: Wording.current.decimalPoint)
      return "\(Int($0.width)) × \(Int($0.height))" + (megapixels >= 1 ? " · \(figure) MP" : "")
    }
    let rows: [(name: String, value: String?)] = [
      ("Name", name), ("Title", title), ("Caption", caption),
      ("Keywords", keywords.joined(separator: ", ")),
      ("Rating", judgement.rating == 0 ? nil : judgement.ratingText), ("Pixels", pixels),
      ("Length", duration?.durationText), ("Size", fileSize),
      (dateKind == .taken ? "Taken" : dateKind == .given ? "Date" : "Modified", date),
      ("Pages", pages), ("Camera", camera), ("Lens", lens), ("Exposure", exposure),
      ("Position", position), ("Companions", companions.joined(separator: "\n")),
      (location.path == nil ? "Address" : "Folder", folder),
    ]
    return rows.compactMap { row in row.value.flatMap { $0.isEmpty ? nil : PanelRow(row.name, $0) }
    }
  }
}
