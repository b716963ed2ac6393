import Layout
import Model
import Posix

/// Copying, moving, opening with another program and restoring, and the chooser that leads to each.
extension Gallery {
  /// In characters. A name of this many fits any file system, in any script.
  private static let longestFolderName: Int = 60

  mutating func chooseFolder(_ kind: Request.Transfer) {
    if !refuses(to: kind.title) {
      offerSubjectsOrMarks(verb: kind.title) { .chooser(.transfer($0, kind)) }
    }
  }

  mutating func chooseApplication() {
    if holdsFiles { offerSubjectsOrMarks(verb: "Open") { .chooser(.openWith($0)) } }
  }

  mutating func showChooser(for purpose: Chooser.Purpose) {
    let chooser = Chooser(for: purpose, window: viewport.size)
    if chooser.topic != .keywords { browsing.typing = nil }
    overlays.show(chooser)
    overlays.hideNoticeUnlessInProgress()
    send(.list(chooser.topic))
  }

  /// What is moved leaves at once, so that the next key means the next picture.
  mutating func transfer(_ ids: [AssetID], _ kind: Request.Transfer, to folder: FilePath) {
    send(.transfer(ids, kind, to: folder))
    guard kind == .move else { return }
    browsing.selection = nil
    takeOut(ids)
  }

  /// A key, or a button that stands for one, while the chooser is open.
  mutating func steer(_ chooser: Chooser, with command: Command) {
    if let name = chooser.newName, let folder = chooser.folder {
      switch command {
      case .back: overlays.chooser?.newName = nil
      case .previous: overlays.chooser?.newName = String(name.dropLast())
      case .open:
        send(
          .makeFolder(named: name.allSatisfy(\.isWhitespace) ? Chooser.usualName : name, in: folder)
        )
      default: break
      }
      return
    }
    // Keys that outrun the list wait for it, or the next would act on the wrong row.
    if chooser.listing == nil, command != .back,
      !chooser.waitingKeys.isEmpty || [.up, .down, .pageUp, .pageDown].contains(command)
    {
      overlays.chooser?.waitingKeys.append(command)
      return
    }
    let page = Int(chooser.list.height / Chooser.rowHeight)
    switch command {
    case .back: overlays.hideChooser()
    case .up, .down: overlays.chooser?.moveHighlight(by: command == .up ? -1 : 1)
    case .pageUp, .pageDown: overlays.chooser?.moveHighlight(by: command == .pageUp ? -page : page)
    case .first: if chooser.folder != nil { browse(.places) }
    case .left, .previous:
      if let folder = chooser.folder {
        browse(folder.parent == folder ? .places : .folder(folder.parent))
      }
    case .newFolder: if chooser.folder != nil { overlays.chooser?.newName = "" }
    case .open where chooser.highlight != nil: pick(chooser.highlight, from: chooser)
    case .right where chooser.folder != nil || chooser.topic == .places:
      pick(chooser.highlight, from: chooser)
    case .open, .confirm:
      guard case .transfer(let ids, let kind) = chooser.purpose, let folder = chooser.folder else {
        return
      }
      overlays.hideChooser()
      transfer(ids, kind, to: folder)
    default: break
    }
  }

  mutating func take(_ listing: Listing) {
    overlays.chooser?.take(listing)
    guard let keys = overlays.openChooser?.waitingKeys else { return }
    overlays.chooser?.waitingKeys = []
    for key in keys { if let chooser = overlays.openChooser { steer(chooser, with: key) } }
  }

  mutating func typeFolderName(_ characters: String) {
    guard let name = overlays.chooser?.newName else { return }
    overlays.chooser?.newName = String((name + characters).prefix(Self.longestFolderName))
  }

  mutating func routeToChooser(_ gesture: Gesture) {
    guard let chooser = overlays.openChooser else { return }
    switch gesture {
    case .tapped(_, let isSecond):
      overlays.chooser?.scroller.release()
      overlays.chooser?.highlight = nil
      // By the second half of a double tap, another row is under the finger.
      if !isSecond { pick(chooser.highlight, from: chooser) }
    case .dragBegan, .pinchBegan: overlays.chooser?.highlight = nil
    case .moved(let stroke):
      if chooser.scroller.hasRoom { overlays.chooser?.scroller.drag(by: -stroke.translation.y) }
    case .ended(let release):
      overlays.chooser?.scroller.release(
        velocity: chooser.scroller.hasRoom ? -release.velocity.y : 0)
    case .began: break
    }
  }

  private mutating func pick(_ index: Int?, from chooser: Chooser) {
    switch index.map({ chooser.rows[$0].target }) {
    case .folder(let folder): browse(.folder(folder))
    case .application(let entry):
      guard case .openWith(let ids) = chooser.purpose else { return }
      overlays.hideChooser()
      send(.launch(application: entry, on: ids))
    case .trashed(let file): send(.restore(file))
    case .search(let text):
      overlays.hideChooser()
      takeChip(giving: text)
    case nil: break
    }
  }

  private mutating func browse(_ topic: Listing.Topic) {
    overlays.chooser?.ask(for: topic)
    send(.list(topic))
  }
}
