import Layout
import Model
import Posix

/// A sheet that lists what the library has looked up: folders, applications, keywords, or what was
/// trashed.
struct Chooser {
  enum Purpose {
    case transfer([AssetID], Request.Transfer)
    case openWith([AssetID])
    case restore
    case keyword
  }

  /// In points.
  static let rowHeight: Double = 52
  private static let largest: Size = Size(width: 460, height: 600)
  private static let margin: Double = 8
  private static let headHeight: Double = 60
  private static let footHeight: Double = 68
  static let usualName: String = "New folder"

  let purpose: Purpose
  /// What was last asked for. An answer about anything else is late, and is dropped.
  private(set) var topic: Listing.Topic
  /// Nil until the answer has come.
  private(set) var listing: Listing?
  /// What has been typed for a new folder. Nil unless one is being named.
  var newName: String?
  /// The row under the finger, the mouse or the keys.
  var highlight: Int?
  /// Those that came before the listing.
  var waitingKeys: [Command] = []
  var scroller: Scroller = Scroller()
  private(set) var frame: Rect = Rect(size: .zero)

  init(for purpose: Purpose, window: Size) {
    self.purpose = purpose
    topic =
      switch purpose {
      case .transfer: .places
      case .openWith(let ids): .applications(ids)
      case .restore: .trashed
      case .keyword: .keywords
      }
    layOut(in: window)
  }

  var folder: FilePath? { if case .folder(let path) = topic { path } else { nil } }

  var title: String {
    switch purpose {
    case .transfer(let ids, let kind): "\(kind.title) \(ids.count.counting("picture")) to…"
    case .openWith: "Open with"
    case .restore: "Trashed from here"
    case .keyword: "Keywords"
    }
  }

  var subtitle: String? {
    folder?.text ?? (topic == .trashed && !rows.isEmpty ? "Choose one to restore it" : nil)
  }

  /// In a folder, the way up comes first.
  var rows: [Listing.Row] {
    guard newName == nil, let listing else { return [] }
    guard let folder, folder.parent != folder else { return listing.rows }
    return [Listing.Row("Up to \(folder.parent.lastComponent.text)", .folder(folder.parent))]
      + listing.rows
  }

  /// What stands in for rows.
  var message: String? {
    guard newName == nil, let listing, listing.rows.isEmpty else { return nil }
    switch topic {
    case .places, .folder: return listing.failure
    case .applications: return listing.failure ?? "No application opens this kind of file"
    case .trashed: return "Nothing that was trashed from here is in the trash"
    case .keywords: return "These pictures have no other keywords"
    }
  }

  /// They stand for keys: Return agrees, and Escape closes.
  var buttons: [Button] {
    func corner(x: Double) -> Rect {
      Rect(x: x, y: frame.y + 8, width: Button.side, height: Button.side)
    }
    let close = Button(
      command: .back, look: .icon(.close), frame: corner(x: frame.maxX - Button.side - 6))
    guard folder != nil, case .transfer(_, let kind) = purpose else { return [close] }
    let half: Double = (frame.width - 34) / 2
    // An on-screen keyboard covers the foot of the window.
    let y: Double = newName == nil ? frame.maxY - 12 - Button.side : field.maxY + 12
    let left = Rect(x: frame.x + 12, y: y, width: half, height: Button.side)
    let right: Rect = left.offset(by: Point(x: half + 10, y: 0))
    guard newName == nil else {
      return [
        Button(command: .back, look: .pill("Cancel", .plain), frame: left),
        Button(command: .open, look: .pill("Create", .accent), frame: right),
      ]
    }
    return [
      close, Button(command: .first, look: .icon(.back), frame: corner(x: frame.x + 6)),
      Button(command: .newFolder, look: .pill(Self.usualName, .plain), frame: left),
      Button(command: .confirm, look: .pill("\(kind.title) here", .accent), frame: right),
    ]
  }

  /// Where the rows scroll.
  var list: Rect {
    let foot: Double = folder == nil ? Self.margin : Self.footHeight
    return Rect(
      x: frame.x, y: frame.y + Self.headHeight, width: frame.width,
      height: max(1, frame.height - Self.headHeight - foot))
  }

  var field: Rect {
    Rect(x: frame.x + 12, y: list.y + 4, width: frame.width - 24, height: Button.side)
  }

  func row(_ index: Int) -> Rect {
    Rect(
      x: list.x, y: list.y + Double(index) * Self.rowHeight - scroller.offset, width: list.width,
      height: Self.rowHeight)
  }

  func index(at point: Point) -> Int? {
    let index = Int(((point.y - row(0).y) / Self.rowHeight).rounded(.down))
    return list.contains(point) && rows.indices.contains(index) ? index : nil
  }

  mutating func layOut(in window: Size) {
    let size = Size(
      width: min(Self.largest.width, window.width - 2 * Self.margin),
      height: min(Self.largest.height, window.height - 2 * Self.margin))
    frame = Rect(center: Rect(size: window).center, size: size)
    fitScroller()
  }

  mutating func ask(for new: Listing.Topic) {
    (topic, listing, newName, highlight) = (new, nil, nil, nil)
    fitScroller()
  }

  mutating func take(_ answer: Listing) {
    // A folder that has just been made is entered.
    if case .folder(let made) = answer.topic, newName != nil, made.parent == folder {
      ask(for: answer.topic)
    }
    guard answer.topic == topic else { return }
    listing = answer
    highlight = highlight.flatMap { rows.isEmpty ? nil : min($0, rows.count - 1) }
    fitScroller()
  }

  mutating func moveHighlight(by steps: Int) {
    guard !rows.isEmpty else { return }
    let index: Int = (highlight ?? -1) + steps
    // Above the first row is none, which leaves Return to the folder itself.
    highlight = index < 0 ? nil : min(index, rows.count - 1)
    let top: Double = Double(highlight ?? 0) * Self.rowHeight
    scroller.glide(to: min(top, max(scroller.destination, top + Self.rowHeight - list.height)))
  }

  private mutating func fitScroller() {
    scroller.refit(
      range: 0...max(0, Double(rows.count) * Self.rowHeight - list.height), viewport: list.height,
      offset: scroller.offset)
  }
}

extension Request.Transfer {
  var title: String { self == .copy ? "Copy" : "Move" }
}
