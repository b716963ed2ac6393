import Model

/// The table of what a key, a button, a menu or a script can ask for. Its raw value is its name.
///
/// The key map, `--help`, the guide, the menus and `do` all read it, in the order of its cases.
package enum Command: String, CaseIterable, Sendable {
  case left, right, up, down, next, previous, first, last
  case pageUp = "page-up"
  case pageDown = "page-down"
  case open, back, forward
  case openOrClose = "open-or-close"
  case zoomIn = "zoom-in"
  case zoomOut = "zoom-out"
  case fit
  case actualPixels = "actual-pixels"
  case fitWidth = "fit-width"
  case panLeft = "pan-left"
  case panRight = "pan-right"
  case play
  case skipBack = "skip-back"
  case skipForward = "skip-forward"
  case mute, original, info
  case turnLeft = "turn-left"
  case turnRight = "turn-right"
  case rate0 = "rate-0"
  case rate1 = "rate-1"
  case rate2 = "rate-2"
  case rate3 = "rate-3"
  case rate4 = "rate-4"
  case rate5 = "rate-5"
  case favourite, reject
  case rotateLeft = "rotate-left"
  case rotateRight = "rotate-right"
  case rateMenu = "rate-menu"
  case compare, swap
  case nextPane = "next-pane"
  case previousPane = "previous-pane"
  case send
  case copyTo = "copy-to"
  case moveTo = "move-to"
  case newFolder = "new-folder"
  case confirm, cancel
  case openWith = "open-with"
  case copyPath = "copy-path"
  case select, filter
  case clearFilter = "clear-filter"
  case goUp = "go-up"
  case sortMenu = "sort-menu"
  case sortByName = "sort-name"
  case sortByDate = "sort-date"
  case sortByModified = "sort-modified"
  case sortBySize = "sort-size"
  case sortRandomly = "sort-random"
  case reverse, mark
  case markAll = "mark-all"
  case unmarkAll = "unmark-all"
  case clearMarks = "clear-marks"
  case onlyMarked = "only-marked"
  case trash
  case trashSelection = "trash-selection"
  case trashUnmarked = "trash-unmarked"
  case trashed, library, mosaic
  case undo, slideshow, retry, menu, fullscreen, help, quit

  package var entry: CommandEntry {
    typealias Entry = CommandEntry
    return switch self {
    case .left:
      Entry(
        "Move left", keys: ["Left", "h"], .repeats,
        run: .by(
          grid: { $0.moveFocus(.cells(-1)) }, viewer: { $0.turnPage(by: -1) },
          compare: { $0.swapPane(onward: false) }))
    case .right:
      Entry(
        "Move right", keys: ["Right", "l"], [.repeats, .paired],
        run: .by(
          grid: { $0.moveFocus(.cells(1)) }, viewer: { $0.turnPage(by: 1) },
          compare: { $0.swapPane(onward: true) }))
    case .up:
      Entry(
        "Move up", keys: ["Up", "k"], .repeats,
        run: .by(
          grid: { $0.moveFocus(.rows(-1)) }, viewer: { $0.pan(down: -1) },
          compare: { $0.panPanes(down: -1) }))
    case .down:
      Entry(
        "Move down", keys: ["Down", "j"], [.repeats, .paired],
        run: .by(
          grid: { $0.moveFocus(.rows(1)) }, viewer: { $0.pan(down: 1) },
          compare: { $0.panPanes(down: 1) }))
    case .next:
      Entry("Next", keys: ["Space"], .repeats) { $0.perform(.right) }
    case .previous:
      Entry("Previous", keys: ["Backspace"], [.repeats, .paired]) { $0.perform(.left) }
    case .first:
      Entry(
        "First", keys: ["Home", "g"], .repeats,
        run: .by(
          grid: { $0.moveFocus(.first) }, viewer: { $0.turnPage(to: $0.snapshot.folderCount) }))
    case .last:
      Entry(
        "Last", keys: ["End", "G"], [.repeats, .paired],
        run: .by(grid: { $0.moveFocus(.last) }, viewer: { $0.turnPage(to: $0.snapshot.count - 1) }))
    case .pageUp:
      Entry(
        "Page up", keys: ["PageUp"], .repeats,
        run: .by(grid: { $0.moveFocus(.screens(-1)) }, viewer: { $0.readOn(by: -1) }))
    case .pageDown:
      Entry(
        "Page down", keys: ["PageDown"], [.repeats, .paired],
        run: .by(grid: { $0.moveFocus(.screens(1)) }, viewer: { $0.readOn(by: 1) }))
    case .open:
      Entry(
        "Open", keys: ["Return", "Keypad Enter"], icon: .pictures,
        run: .by(
          grid: { $0.openFocus() }, viewer: { $0.controls.toggleBars() },
          compare: { $0.leaveComparison(toViewer: true) }))
    case .back:
      Entry(
        "Go back", keys: ["Escape", "AC Back"], icon: .back, .paired,
        run: .by(
          grid: { $0.stepBack() }, viewer: { $0.close() }, compare: { $0.stepBackFromComparison() })
      )
    case .forward:
      Entry(
        "Go forward", keys: ["AC Forward"],
        run: .by(grid: { $0.openFocus() }, viewer: { $0.turnPage(by: 1) }))
    case .openOrClose:
      Entry("Open or close") { $0.perform($0.isInGrid ? .open : .back) }
    case .zoomIn:
      Entry(
        "Zoom in", keys: ["+", "=", "Keypad +"], [.repeats, .keepsZoom],
        run: .by(
          grid: { $0.zoomGrid(steps: 1, about: nil) }, viewer: { $0.zoom(steps: 1) },
          compare: { $0.zoomPanes(by: Gallery.keyZoom) }))
    case .zoomOut:
      Entry(
        "Zoom out", keys: ["-", "Keypad -"], [.repeats, .paired, .keepsZoom],
        run: .by(
          grid: { $0.zoomGrid(steps: -1, about: nil) }, viewer: { $0.zoom(steps: -1) },
          compare: { $0.zoomPanes(by: 1 / Gallery.keyZoom) }))
    case .fit:
      Entry(
        "Fit", keys: ["0", "Keypad 0"], [.repeats, .keepsZoom],
        run: .by(
          grid: { $0.resetGridZoom() }, viewer: { $0.zoom(to: 1) }, compare: { $0.zoomPanes(to: 1) }
        ))
    case .actualPixels:
      Entry(
        "Actual pixels", keys: ["1", "Keypad 1"], [.repeats, .paired],
        run: .by(viewer: { $0.showActualPixels() }, compare: { $0.zoomPanes(to: nil) }))
    case .fitWidth:
      Entry("Fit the width", keys: ["w"], icon: .width, run: .by(viewer: { $0.fitWidth() }))
        .offered(
          in: .viewer,
          when: { gallery in
            gallery.openIndex.map { gallery.zoomBounds(of: $0).widthZoom > 1.5 } == true
              && gallery.holdsFiles
          })
    case .panLeft:
      Entry(
        "Pan left", keys: ["shift+Left", "shift+h"], .repeats,
        run: .by(viewer: { $0.pan(right: -1) }, compare: { $0.panPanes(right: -1) }))
    case .panRight:
      Entry(
        "Pan right", keys: ["shift+Right", "shift+l"], [.repeats, .paired],
        run: .by(viewer: { $0.pan(right: 1) }, compare: { $0.panPanes(right: 1) }))
    case .play:
      Entry("Play or pause", keys: ["p"], icon: .play, run: .by(viewer: { $0.togglePlaying() }))
        .offered(in: .clip, when: { $0.transport != nil })
    case .skipBack:
      Entry("Skip back 5 s", keys: ["ctrl+Left"], .repeats) { $0.skip(by: -1) }
    case .skipForward:
      Entry("Skip on 5 s", keys: ["ctrl+Right"], [.repeats, .paired]) { $0.skip(by: 1) }
    case .mute:
      Entry("Sound off or on", keys: ["ctrl+m"], icon: .sound, .keepsSlideshow) { $0.toggleMute() }
        .offered(
          in: .clip, when: { $0.transport != nil },
          as: { Menu.Item($0.isMuted ? "Sound on" : "Sound off", .command(self)) })
    case .original:
      Entry(
        "Original or edit", keys: ["\\"], icon: .swap, run: .by(viewer: { $0.toggleOriginal() })
      )
      .offered(
        in: .clip, when: \.openTraits.hasOriginal,
        as: {
          Menu.Item($0.uneditedID == nil ? "Show the original" : "Show the edit", .command(self))
        })
    case .info:
      Entry("Info", keys: ["i"], icon: .info, .keepsSlideshow) { $0.togglePanel(.info) }.offered(
        in: .picture)
    case .turnLeft:
      Entry(
        "Turn the view left", keys: ["<"], icon: .turnLeft,
        run: .by(viewer: { $0.turnView(quarters: -1) })
      )
      .offered(in: .turning)
    case .turnRight:
      Entry(
        "Turn the view right", keys: [">"], icon: .turnRight, .paired,
        run: .by(viewer: { $0.turnView(quarters: 1) })
      )
      .offered(in: .turning)
    case .rate0: rating(0)
    case .rate1: rating(1)
    case .rate2: rating(2)
    case .rate3: rating(3)
    case .rate4: rating(4)
    case .rate5: rating(5)
    case .favourite:
      Entry("Favourite", keys: ["."], [.needsTrust, .judges]) {
        $0.rate(Judgement.favourite, toggles: true)
      }
    case .reject:
      Entry("Reject", keys: ["ctrl+r"], icon: .reject, .judges) { $0.rejectOrRetry() }.offered(
        in: .rating, as: { $0.ratingItem(self, giving: Judgement.rejected) })
    case .rotateLeft:
      Entry("Rotate left for good", keys: ["["], icon: .rotate, [.needsTrust, .judges]) {
        $0.turnForGood(quarters: -1)
      }
      .offered(in: .rotation)
    case .rotateRight:
      Entry(
        "Rotate right for good", keys: ["]"], icon: .rotateRight, [.needsTrust, .judges, .paired]
      ) {
        $0.turnForGood(quarters: 1)
      }.offered(in: .rotation)
    case .rateMenu:
      Entry("Rate or rotate…", icon: .star, .needsTrust) {
        $0.showRateMenu()
      }.offered(in: .picture, when: \.canJudge)
    case .compare:
      Entry(
        "Compare", keys: ["c"], icon: .compare,
        run: .by(
          grid: { $0.beginComparing() }, viewer: { $0.beginComparing() },
          compare: { $0.stepBackFromComparison() })
      )
      .offered(
        in: .viewer, when: { $0.holdsFiles && $0.showsFilmstrip && $0.transition.content != .page })
    case .swap:
      Entry("Swap for the next", icon: .swap, run: .by(compare: { $0.swapPane(onward: true) }))
        .offered(
          in: .compare)
    case .nextPane:
      Entry(
        "Next pane", keys: ["Tab", "ctrl+Tab"], run: .by(compare: { $0.activatePane(steps: 1) }))
    case .previousPane:
      Entry(
        "Previous pane", keys: ["shift+Tab", "ctrl+shift+Tab"], .paired,
        run: .by(compare: { $0.activatePane(steps: -1) }))
    case .send: Entry("Send…", icon: .send, .needsTrust) { $0.showSendMenu() }
    case .copyTo:
      Entry("Copy to…", keys: ["shift+c"], icon: .copy, .needsTrust) { $0.chooseFolder(.copy) }
        .offered(
          in: .sending, when: \.holdsFiles)
    case .moveTo:
      Entry("Move to…", keys: ["shift+v"], icon: .move, .needsTrust) { $0.chooseFolder(.move) }
        .offered(
          in: .sending, when: \.holdsFiles)
    // The folder chooser takes these two.
    case .newFolder: Entry("New folder, while choosing one", keys: ["ctrl+n"], run: .by())
    case .confirm: Entry("Choose this folder", keys: ["ctrl+Return"], run: .by())
    case .cancel:
      Entry("Cancel what shows progress", keys: ["shift+Escape"]) { $0.send(.cancel) }
    case .openWith:
      Entry("Open with…", keys: ["ctrl+o"], icon: .openWith, .needsTrust) { $0.chooseApplication() }
        .offered(
          in: .sending, when: \.holdsFiles)
    case .copyPath:
      Entry("Copy path", keys: ["ctrl+c"], icon: .link, .needsTrust) { $0.copyPaths() }.offered(
        in: .sending)
    case .select:
      Entry("Select", keys: ["v"], icon: .select, .needsTrust) { $0.toggleSelecting() }
        .offered(in: .marks, when: { $0.hasPictures && !$0.browsing.isSelecting })
    case .filter:
      Entry("Search", keys: ["/", "ctrl+f"], icon: .search) { $0.beginTyping() }
        .offered(in: .grid, when: { $0.hasPictures && !$0.grid.style.isEdgeToEdge })
    case .clearFilter:
      Entry("Clear the search") { $0.clearFilter() }
    case .goUp:
      Entry("Go up a folder") { $0.goUp() }
    case .sortMenu:
      Entry("Order", keys: ["shift+o"], icon: .sort) {
        $0.showMenu(Array(groups: [$0.items(of: .order), $0.items(of: .direction)]))
      }
      .offered(in: .grid, when: { !$0.headerHas(self) })
    case .sortByName: sorting(by: .name, "Name")
    case .sortByDate: sorting(by: .date, "Date taken")
    case .sortByModified: sorting(by: .modified, "Date modified")
    case .sortBySize: sorting(by: .size, "Size")
    case .sortRandomly: sorting(by: .random, "Random")
    case .reverse:
      Entry("Reverse the order") { $0.changeQuery { $0.isReversed.toggle() } }
        .offered(
          in: .direction,
          as: { Menu.Item("Reversed", .command(self), isChecked: $0.query.isReversed) })
    case .mark:
      Entry("Mark or unmark", keys: ["m"], icon: .select, [.needsTrust, .keepsSlideshow]) {
        $0.markCurrent()
      }
    case .markAll:
      Entry("Mark all", keys: ["ctrl+a"], icon: .select, .needsTrust) { $0.markAll(true) }
        .offered(in: .marks, when: { $0.browsing.isSelecting && $0.unmarkedCount > 0 })
    case .unmarkAll:
      Entry("Unmark all", keys: ["ctrl+shift+a"], icon: .circle, .needsTrust) { $0.markAll(false) }
        .offered(in: .marks, when: \.hasMarks)
    case .clearMarks:
      Entry("Clear the marks, asking first", .needsTrust) {
        $0.overlays.show(Question(clearingMarks: $0.snapshot.attributes.markedCount))
      }
    case .onlyMarked:
      Entry("Show only marked", keys: ["shift+m"], icon: .check, .needsTrust) {
        $0.changeQuery { $0.showsOnlyMarked.toggle() }
      }
      .offered(
        in: .marks, when: { $0.hasMarks || $0.query.showsOnlyMarked },
        as: { $0.query.showsOnlyMarked ? Menu.Item("Show all", .command(self)) : nil })
    case .trash:
      Entry("Move to the trash", keys: ["Delete"], icon: .trash, [.needsTrust, .destroys]) {
        $0.trashCurrent()
      }
    case .trashSelection:
      Entry(
        "Trash the selection, asking first", icon: .trash, [.needsTrust, .destroys],
        run: .by(grid: { $0.trashSelection(asksFirst: true) }))
    case .trashUnmarked:
      Entry(
        "Trash all that aren't marked", keys: ["shift+x"], icon: .trash, [.needsTrust, .destroys]
      ) {
        $0.trashUnmarked()
      }
      .offered(
        in: .destroying, when: { $0.hasMarks && $0.unmarkedCount > 0 && $0.canTrash },
        as: \.trashUnmarkedItem)
    case .trashed:
      Entry("Trashed from here…", keys: ["shift+z"], icon: .trash, .needsTrust) {
        if $0.holdsFiles { $0.showChooser(for: .restore) }
      }
      .offered(in: .history, when: { $0.holdsFiles && $0.isInGrid })
    case .library:
      Entry(
        "Library or folders", keys: ["shift+t"], icon: .folder, .needsTrust,
        run: .by(grid: { $0.toggleLibrary() })
      )
      .offered(
        in: .grid, when: { $0.snapshot.isLibrary != nil && !$0.headerHas(self) },
        as: {
          Menu.Item(
            $0.isInLibrary ? "Show the folders" : "Show the library", .command(self),
            icon: $0.isInLibrary ? .folder : .pictures)
        })
    case .mosaic:
      Entry("Mosaic or grid", keys: ["t"], icon: .mosaic, run: .by(grid: { $0.toggleMosaic() }))
        .offered(
          in: .grid, when: { $0.canSwitchLayout && !$0.headerHas(self) },
          as: {
            Menu.Item(
              $0.grid.style == .mosaic ? "Show as a grid" : "Show as a mosaic", .command(self))
          })
    case .undo:
      Entry("Undo", keys: ["ctrl+z"], icon: .restore, .needsTrust) { $0.undo() }
        .offered(in: .history, when: \.canUndo)
    case .slideshow:
      Entry("Slideshow", keys: ["s"], icon: .play, .keepsSlideshow) { $0.toggleSlideshow() }
        .offered(in: .general, when: \.hasPictures)
    case .retry:
      Entry("Retry what failed", keys: ["r", "F5"]) { $0.retry() }
    case .menu:
      Entry("Menu", keys: ["o", "F10", "Application"], icon: .more) {
        $0.showMenu($0.mainMenuItems)
      }
    case .fullscreen:
      Entry("Fullscreen", keys: ["f", "F11"], icon: .fullscreen, [.needsTrust, .keepsSlideshow]) {
        $0.effects.append(.toggleFullscreen)
      }
      .offered(in: .general)
    case .help:
      Entry("Keys and gestures", keys: ["?", "F1"], icon: .keys) { $0.togglePanel(.help) }
        .offered(in: .general)
    case .quit:
      Entry("Quit", keys: ["q", "ctrl+q", "ctrl+w"], .needsTrust) { $0.effects.append(.quit) }
    }
  }

  private func rating(_ stars: Int) -> CommandEntry {
    CommandEntry(
      Judgement(rating: stars).ratingText, keys: ["ctrl+\(stars)", "ctrl+Keypad \(stars)"],
      icon: stars == 0 ? .star : .filledStar, [.needsTrust, .judges]
    ) { $0.rate(stars) }
    .offered(in: .rating, as: { $0.ratingItem(self, giving: stars) })
  }

  private func sorting(by order: Query.Order, _ title: String) -> CommandEntry {
    CommandEntry("Order: \(title.lowercased())") { $0.changeQuery { $0.order = order } }
      .offered(
        in: .order, as: { Menu.Item(title, .command(self), isChecked: $0.snapshot.order == order) })
  }
}
