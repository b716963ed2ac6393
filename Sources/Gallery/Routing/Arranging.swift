import Layout
import Model

/// Keeping the grid's layout in step with what is known of the pictures.
extension Gallery {
  /// Width over height, for a picture that hasn't been read: that of most phones' photos.
  private static let guessedShape: Float = 4 / 3
  /// Seconds for which shapes are gathered, so that those of one screen make one change.
  private static let reshapingDelay: Double = 0.12

  func gridContents(for style: CellStyle) -> Levels.Contents {
    var shapes: [Float] = []
    if style == .mosaic {
      let attributes: AttributeTable = snapshot.attributes
      shapes = snapshot.ids.map {
        let shape: Float = attributes[$0].shape ?? factTable.shape(of: $0) ?? Self.guessedShape
        return attributes[$0].judgement.turns.isMultiple(of: 2) ? shape : 1 / shape
      }
      for index in 0..<snapshot.folderCount { shapes[index] = 1 }
    }
    return Levels.Contents(
      count: snapshot.count,
      sectionStarts: snapshot.isScattered ? [] : snapshot.sections.map(\.start),
      shapes: shapes,
      hasMiniatures: snapshot.miniatures != nil,
      top: CellStyle.headerHeight + (controls.chipsLevel.isShown ? ChipRow.height : 0))
  }

  mutating func layOutGrid(keeping bearings: Grid.Bearings = .init()) {
    grid.set(contents: gridContents(for: grid.style), keeping: bearings)
    reshaping.remaining = nil
  }

  /// For a new order or membership: the view keeps its pictures, or the end that it rests at.
  mutating func layOutGrid(after before: Gallery, _ renumbering: Renumbering) {
    let (old, new) = (before.snapshot.query, snapshot.query)
    // A search that is called off goes back to where it began. After any other, the library stays
    // where the results were, and not at its oldest pictures.
    let endsSearch: Bool = isInLibrary && old.isFiltered && !new.isFiltered
    let goesToEnd: Bool =
      (before.isAtNewest && old == new) || (endsSearch && before.snapshot.count == 0)
    // What a filter finds is shown from its start.
    let goesToTop: Bool =
      (before.grid.scroller.offset <= 0 && !endsSearch) || (new.isFiltered && new.text != old.text)
    var bearings: Grid.Bearings = before.grid.bearings(after: renumbering)
    if goesToTop { bearings.anchor = nil }
    if !old.isFiltered, new.isFiltered, browsing.typing != nil,
      let first = before.grid.firstWholeCell
    {
      placeBeforeSearch = (
        before.snapshot.ids[first], before.grid.plane.frame(of: first).y - before.grid.top,
        before.isAtNewest
      )
    }
    let place = old.isFiltered && !new.isFiltered ? placeBeforeSearch.take() : nil
    let index: Int? = place.flatMap { snapshot.index(of: $0.id) }
    if let place, let index {
      bearings.anchor = ScrollAnchor(index: index, fraction: .zero, viewportY: place.y + grid.top)
    }
    layOutGrid(keeping: bearings)
    if let place, index != nil {
      if place.isAtNewest { grid.fitScroller(offset: .infinity) }
    } else if goesToEnd {
      grid.fitScroller(offset: .infinity)
    } else if goesToTop && !grid.scroller.isHeld {
      grid.scroller.jump(to: 0)
    }
    indexedFirst = indexedFirst.map { _ in 0..<0 }
  }

  var canSwitchLayout: Bool { grid.style.isEdgeToEdge && hasPictures }

  mutating func toggleMosaic() {
    guard canSwitchLayout else { return }
    let style: CellStyle = grid.style == .mosaic ? .square : .mosaic
    let (contents, keepsEnd) = (gridContents(for: style), isAtNewest)
    reflow {
      // The wall looks the same in both, so the switch would seem to do nothing there.
      if $0.layout.isWall { $0.density = .natural }
      let anchor: ScrollAnchor? =
        $0.scroller.offset > 0 || $0.layout.isWall ? $0.anchor(at: $0.pointOfInterest) : nil
      $0.set(style: style, contents: contents, keeping: .init(anchor: anchor))
      if keepsEnd { $0.scroller.jump(to: .infinity) }
    }
  }

  mutating func noteNewShapes() {
    if grid.style == .mosaic, !reshaping.isRunning { reshaping.remaining = Self.reshapingDelay }
  }

  /// The rows in view keep their places, and their pictures unless their own shapes have changed.
  mutating func advanceReshaping(by seconds: Double) {
    guard reshaping.advance(by: seconds), grid.style == .mosaic else { return }
    guard grid.zoom == nil else { return noteNewShapes() }
    let (contents, keepsEnd) = (gridContents(for: grid.style), isAtNewest)
    var bearings: Grid.Bearings = grid.bearings(after: Renumbering(old: snapshot, new: snapshot))
    let known: [Float] = grid.levels.contents.shapes
    if let changed = grid.indices().first(where: { abs(contents.shapes[$0] / known[$0] - 1) > 0.02 }
    ) {
      bearings.rowStarts.removeAll { $0 > changed }
    }
    if grid.scroller.offset <= 0 { bearings.anchor = nil }
    reflow {
      $0.set(contents: contents, keeping: bearings)
      if keepsEnd { $0.fitScroller(offset: .infinity) }
    }
  }

  /// Tells the library what is in view, whenever that has changed and the view needs the index.
  mutating func followIndexing() {
    let needsIndex: Bool =
      grid.style == .mosaic || grid.style == .card
      || (indexingProgress != nil && snapshot.order == .date)
      || (grid.layout.columns > grid.levels.natural
        && grid.levels.range.upperBound > grid.levels.beforeWall)
    guard needsIndex, snapshot.miniatures != nil else { return }
    var wanted: Range<Int> = grid.indices()
    if grid.zoom != nil {
      // A margin spares a request on every frame.
      guard indexedFirst?.clamped(to: wanted) != wanted else { return }
      wanted = grid.indices(margin: viewport.size.height / 2)
    } else if indexedFirst != nil, grid.scroller.isMoving || recognizer.isTouching {
      return
    }
    if exchange(&indexedFirst, with: wanted) != wanted { send(.index(first: snapshot.ids[wanted])) }
  }
}
