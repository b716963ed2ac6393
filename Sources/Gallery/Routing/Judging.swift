import Layout
import Model

/// Stars, and turns that are for good.
extension Gallery {
  var holdsFiles: Bool { snapshot.capabilities.contains(.files) }
  var canJudge: Bool { holdsFiles && !settings.isKiosk && !settings.isPrivate }

  /// Says so at once, before anything seems to happen. The library would refuse too.
  mutating func refuses(to verb: String) -> Bool {
    guard !holdsFiles || settings.isPrivate else { return false }
    let reason: String =
      holdsFiles ? "private mode writes nothing to disk" : "these pictures aren't files in a folder"
    overlays.show(Notice("Can't \(verb.lowercased()): \(reason)", isError: true))
    return true
  }

  /// With `toggles`, pictures that all have that rating lose it.
  mutating func rate(_ rating: Int, toggles: Bool = false) {
    judge(verb: "Rate") { [snapshot] ids in
      .rate(
        toggles && ids.allSatisfy { snapshot.attributes[$0].judgement.rating == rating }
          ? 0 : rating)
    }
  }

  /// Where nothing can be rated, its key retries, as a browser's would.
  mutating func rejectOrRetry() {
    if holdsFiles && !settings.isKiosk { rate(Judgement.rejected, toggles: true) } else { retry() }
  }

  /// Ticked where the one picture that it would act on has that rating.
  func ratingItem(_ command: Command, giving rating: Int) -> Menu.Item {
    let isCurrent: Bool =
      !actsOnSelection && currentPicture.map(snapshot.judgement)?.rating == rating
    return Menu.Item(command.entry.title, .command(command), isChecked: isCurrent)
  }

  mutating func turnForGood(quarters: Int) { judge(verb: "Turn") { _ in .turn(quarters) } }

  private mutating func judge(verb: String, edit: ([AssetID]) -> Edit) {
    guard !refuses(to: verb) else { return }
    if viewer != nil { controls.showBars() }
    offerSubjects(verb: verb) { .request(.edit($0, edit($0))) }
  }

  /// Has the library read the judgements of what is in the window, and of a screen to either side.
  mutating func followJudging() {
    guard holdsFiles, !grid.layout.isWall, grid.zoom == nil else { return }
    let seen: Range<Int> =
      viewer == nil ? grid.indices() : controls.filmstrip.indices(in: viewport.size)
    guard judgedRange?.clamped(to: seen) != seen else { return }
    let near: Range<Int> = (seen.lowerBound - seen.count..<seen.upperBound + seen.count).clamped(
      to: snapshot.indices)
    judgedRange = near
    let others: [AssetID] = (comparison?.panes ?? []).map { snapshot.ids[$0] }
    send(.judgements(of: others[...] + snapshot.ids[near]))
  }

  /// A picture that has been turned swings round if it is open, and dissolves in the grid.
  mutating func followJudgements(from before: Gallery) {
    func quarters(_ index: Int) -> Int {
      (snapshot.judgement(index).turns - before.snapshot.judgement(index).turns + 5) % 4 - 1
    }
    if overlays.openPanel?.kind == .info { layOutPanel() }
    if let index = openIndex, quarters(index) != 0 {
      if case .photo = touch { route(recognizer.cancel()) }
      viewer?.framing = before.onwardFraming
      applyFraming()
      refitViewer()
    }
    for node in pagesInView.map(Node.page) + morph.returning
    where quarters(node.index) != 0 && facts(of: node.index).size != nil && !settings.reducesMotion
      && comparison?.loupe.isZoomed != true
    {
      let (old, turns) = (before.home(of: node), -quarters(node.index))
      morph.launch(
        from: before.morph.pose(at: old).beneath(turns: turns), velocity: .zero, to: home(of: node),
        isReturning: false)
    }
    guard !grid.layout.isWall, grid.indices().contains(where: { quarters($0) != 0 }) else { return }
    noteNewShapes()
    dissolve(from: before)
  }
}

extension Command {
  /// The one that gives so many stars.
  static func rating(_ stars: Int) -> Command {
    [.rate0, .rate1, .rate2, .rate3, .rate4, .rate5][stars]
  }
}
