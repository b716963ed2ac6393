import Layout

/// The grid's header, its sections' titles and its scrubber, as drawables.
extension Gallery {
  /// The opacity of a bar, through which the pictures beneath just show.
  private static let barOpacity: Double = 0.94

  func headerDrawables(opacity: Double) -> [Drawable] {
    guard opacity > 0 else { return [] }
    let bar = Rect(x: 0, y: 0, width: viewport.size.width, height: CellStyle.headerHeight)
    let buttons: [Button] = headerButtons
    let room: Rect = titleRoom(between: buttons)
    var content: [Drawable] = [.fill(Shape(bar), theme.ground.opacity(Self.barOpacity))]
    if browsing.isSelecting {
      content.append(.label(Label(snapshot.markedText, .heading, theme.text, in: room)))
    } else if let text = filterText {
      content += fieldDrawables(text, in: room)
    } else if grid.style == .square {
      content += titleDrawables(in: room)
    } else {
      let inset: Double = max(room.x, bar.width - room.maxX)
      let middle = Rect(x: inset, y: 0, width: bar.width - 2 * inset, height: bar.height)
      let hairline: Double = 1 / viewport.scale
      let rule = Rect(x: 0, y: bar.maxY - hairline, width: bar.width, height: hairline)
      content += [
        .label(Label(snapshot.title, .headline, theme.text, in: middle, isCentered: true)),
        .fill(Shape(rule), theme.text.opacity(0.12)),
      ]
    }
    if let progress = indexingProgress {
      let line = Rect(x: 0, y: bar.maxY - 2, width: bar.width * progress, height: 2)
      content.append(.fill(Shape(line), theme.accent))
    }
    content += buttons.flatMap { buttonDrawables($0, opacity: 1) }
    return [.group(Shape(bar), size: bar.size, opacity: opacity, content)]
  }

  /// What the top bar has left between its buttons.
  func titleRoom(between buttons: [Button]) -> Rect {
    let frames: [Rect] = buttons.map(\.frame)
    let left: Double = frames.first { $0.x < Button.side }.map { $0.maxX + 4 } ?? 16
    let right: Double = frames.filter { $0.x >= Button.side }.map(\.x).min() ?? viewport.size.width
    return Rect(x: left, y: 0, width: max(0, right - left - 4), height: CellStyle.headerHeight)
  }

  /// Each title stays under the header until the next one pushes it away.
  var sectionDrawables: [Drawable] {
    let seen: Range<Int> = grid.indices(margin: CellStyle.sectionHeight)
    guard let last = seen.last.flatMap(snapshot.section) else { return [] }
    func top(of section: Int) -> Double {
      guard section < snapshot.sections.count else { return .infinity }
      return grid.cellFrame(of: snapshot.sections[section].start).y - CellStyle.sectionHeight
    }
    return ((snapshot.section(of: seen.lowerBound) ?? 0)...last).flatMap {
      (section: Int) -> [Drawable] in
      let y: Double = min(
        max(top(of: section), CellStyle.headerHeight),
        top(of: section + 1) - CellStyle.sectionHeight)
      let bar = Rect(x: 0, y: y, width: viewport.size.width, height: CellStyle.sectionHeight)
      let line = Rect(x: 16, y: y, width: bar.width - 32, height: bar.height)
      return [
        .fill(Shape(bar), theme.ground.opacity(Self.barOpacity)),
        .label(Label(snapshot.sections[section].title, .headline, theme.text, in: line)),
      ]
    }
  }

  var scrubberDrawables: [Drawable] {
    let grown: Double = controls.handle.opacity
    let opacity: Double = max(controls.indicator.opacity, grown)
    guard opacity > 0, let scrubber else { return [] }
    let thumb: Rect = scrubber.thumb(width: 4 + 5 * grown)
    // A rim of the ground's colour keeps it visible on any picture.
    var drawables: [Drawable] = [
      .fill(Shape(capsule: thumb.inset(by: -1)), theme.ground.opacity(0.45 * opacity)),
      .fill(Shape(capsule: thumb), theme.text.opacity(0.85 * opacity)),
    ]
    guard case .scrubber = touch, let index = grid.anchor(at: thumb.center)?.index
    else { return drawables }
    let position: String =
      snapshot.sortDate(snapshot.ids[index])?.dayText ?? snapshot.positionText(of: index)
    let width: Double = measure(position, .captionTitle, 1000).width + 28
    let bubble = Rect(
      x: thumb.x - 40 - width, y: thumb.center.y - 17, width: width, height: 34)
    drawables += [
      .fill(Shape(capsule: bubble), theme.surface.opacity(0.95 * grown)),
      .label(
        Label(position, .captionTitle, theme.text.opacity(grown), in: bubble, isCentered: true)),
    ]
    return drawables
  }

  /// The summary stands beside the title, or under it where both wouldn't fit.
  private func titleDrawables(in room: Rect) -> [Drawable] {

    let titleWidth: Double = measure(snapshot.title, .heading, 4000).width + 1
    var (title, beside): (Rect, Rect) = (room, room)
    guard titleWidth + 10 + measure(summary, .subhead, 4000).width < room.width else {
      (title.y, beside.y) = (-9, 11)
      return [
        .label(Label(snapshot.title, .headline, theme.text, in: title)),
        .label(Label(summary, .caption, theme.secondaryText, in: beside)),
      ]
    }
    // The smaller text sits lower, to share the title's baseline.
    beside = Rect(
      x: room.x + titleWidth + 10, y: 2, width: room.width - titleWidth - 9, height: room.height)
    return [
      .label(Label(snapshot.title, .heading, theme.text, in: title)),
      .label(Label(summary, .subhead, theme.secondaryText, in: beside)),
    ]
  }

  private func fieldDrawables(_ text: String, in room: Rect) -> [Drawable] {
    let field = Rect(x: room.x, y: 10, width: min(room.width, 420), height: 36)
    let line = Rect(
      x: field.x + 36, y: field.y, width: field.width - 48, height: field.height)
    // The bar makes a space at the end count.
    let end: Double = measure(text + "|", .body, 4000).width - measure("|", .body, 4000).width
    let caret = Rect(
      x: line.x + min(end, line.width) + (text.isEmpty ? -2 : 1), y: 18, width: 2, height: 20)
    let count = Rect(
      x: field.maxX + 14, y: 0, width: room.maxX - field.maxX - 14, height: room.height)
    return [
      .fill(Shape(field, radius: 10), theme.well),
      .icon(
        .search, Rect(x: field.x + 10, y: field.y + 9, width: 18, height: 18), theme.secondaryText),
      .label(
        text.isEmpty
          ? Label("Filter by name", .body, theme.secondaryText, in: line)
          : Label(text, .body, theme.text, in: line, keepsEnd: true)),
      .fill(Shape(caret), theme.accent.opacity(isTyping ? 1 : 0)),
      .label(
        Label(count.width > 90 ? summary : "", .subhead, theme.secondaryText, in: count)),
    ]
  }
}
