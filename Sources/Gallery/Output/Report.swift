import Layout

/// The gallery's state as scripts and tests see it.
package struct Report {
  package typealias Target = (name: String, frame: Rect)

  package struct Cell {
    package var index: Int
    package var frame: Rect
  }

  /// In seconds.
  package struct Playback {
    package var position: Double
    package var duration: Double?
    package var isPlaying: Bool
  }

  package struct Photo {
    package var index: Int
    package var pose: Pose
    /// 1 is fit.
    package var zoom: Double
    /// In pixels, after any turn of the view.
    package var size: Size?
    /// For a video or a live photo that is open.
    package var playback: Playback?
  }

  package var isInViewer: Bool
  /// Nil unless pictures are being compared.
  package var panes: [Photo]?
  /// By their titles: the chips, and those of the open chooser's rows that are in view.
  package var chips: [Target]?
  package var choices: [Target]?
  /// What can be tapped now, by the names of the commands.
  package var buttons: [Target]
  package var columns: Int
  package var scroll: Double
  package var backdrop: Double
  package var focus: Int
  package var showsControls: Bool
  package var isSelecting: Bool
  /// The notice, or what stands in for an empty grid.
  package var message: String?
  package var question: String?
  /// The titles of the open menu's items.
  package var menu: [String]?
  package var panel: [PanelRow]?
  /// A button's title, and its key if it has one.
  package var tip: [String]?
  /// The texts over the slide.
  package var captions: [String]
  /// The two lines of the viewer's top bar.
  package var heading: [String]?
  package var isMosaic: Bool
  package var isMuted: Bool
  /// Whether the cells are drawn from miniatures.
  package var isWall: Bool
  package var visible: Range<Int>
  /// Empty while they are tiny.
  package var cells: [Cell]
  /// The open picture, or else the last to have set off for the grid.
  package var photo: Photo?
}

extension Gallery {
  package var report: Report {
    let listed: [Int] = grid.layout.cellSize.width < Level.tinySide ? [] : cellsInView.sorted()
    let cells: [Report.Cell] = listed.map { (index: Int) -> Report.Cell in
      let node: Node = .cell(index)
      var cell = Pose(frame: grid.cellFrame(of: index), lift: 0)
      if morph.isDisplaced(node) && !morph.returning.contains(node) {
        cell = (cell + shownPose(ofCell: index) - home(of: node).pose).limited()
      }
      return Report.Cell(index: index, frame: cell.frame)
    }
    let node: Node? = viewer.map { .page($0.index) } ?? morph.returning.last
    var zoom: Double = viewer?.zoom ?? 1
    if case .photo(let pinch as PhotoPinch, _) = touch { zoom = pinch.zoom }
    let panes: [Report.Photo]? = comparison.map { shown in
      shown.panes.map {
        Report.Photo(
          index: $0, pose: magnified(pose(of: .page($0)), of: $0).pose,
          zoom: shown.loupe.zoom(in: bounds(ofPane: $0, in: shown)),
          size: displayedSize(of: $0))
      }
    }
    let chooser: Chooser? = overlays.openChooser
    let pressable: [Button] =
      overlays.openQuestion.map { card(of: $0).buttons } ?? chooser?.buttons
      ?? (overlays.openNotice == nil
        ? [] : [overlays.undoButton(in: viewport.size, measure: measure)].compactMap { $0 })
      + buttons
    return Report(
      isInViewer: viewer != nil, panes: panes,
      chips: controls.chipsLevel.isShown
        ? controls.chips.chips.enumerated().map { ($1.title, controls.chips.frame(of: $0)) } : nil,
      choices: chooser.map { open in
        open.rows.enumerated().map { ($1.title, open.row($0)) }.filter {
          open.list.contains($0.1.center)
        }
      },
      buttons: pressable.map { ($0.command.rawValue, $0.frame) }, columns: grid.settlingColumns,
      scroll: grid.scroller.offset,
      backdrop: morph.backdrop, focus: openIndex ?? comparison?.current ?? grid.focusInView ?? 0,
      showsControls: hasBars && controls.bars.isShown,
      isSelecting: browsing.isSelecting, message: overlays.openNotice?.text ?? emptyText,
      question: overlays.openQuestion?.text,
      menu: overlays.openMenu?.items.map(\.title), panel: overlays.openPanel?.rows,
      tip: controls.hover.tip.isShown ? tip.map { [$0.title, $0.key].compactMap { $0 } } : nil,
      captions: slideTexts,
      heading: openIndex.flatMap { hasBars ? title(of: $0, between: topButtons) : nil }.map {
        [$0.main, $0.detail]
      },
      isMosaic: grid.style == .mosaic, isMuted: isMuted,
      isWall: grid.layout.isWall,
      visible: grid.indices(),
      cells: cells.filter { $0.frame.intersection(viewport.frame) != nil },
      photo: comparison.flatMap { panes?[$0.active] }
        ?? node.map {
          Report.Photo(
            index: $0.index, pose: pose(of: $0), zoom: zoom, size: displayedSize(of: $0.index),
            playback: transport.map {
              Report.Playback(
                position: $0.cue.position, duration: $0.duration,
                isPlaying: $0.cue.isPlaying && !isAsleep)
            })
        })
  }
}
