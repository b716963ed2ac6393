import Layout
import TestSupport
import Testing

@testable import Gallery
@testable import Model

/// Plays random input, and notes the first thing that goes wrong.
private struct Monkey {
  var random: SeededRandom
  var rig: Rig
  var library: SlowLibrary
  var fingers: [Int: Point] = [:]
  var log: [String] = []
  var fault: String?

  /// Whether its pictures are files, which it also rates, turns, compares and sends.
  let judges: Bool

  init(seed: Int, judges: Bool = false) {
    self.judges = judges
    var random = SeededRandom(seed: UInt64(seed))
    let isClassic = Bool.random(using: &random)
    rig = Rig(
      count: [1, 2, 30, 300].randomElement(using: &random) ?? 0, width: 480, height: 400,
      knowsSizes: seed % 4 != 0, text: seed % 3 == 0 ? String(repeating: "word ", count: 400) : nil,
      isIndexed: seed % 2 == 0
    ) {
      $0.transition =
        isClassic ? Transition.allCases.randomElement(using: &random) ?? .fluid : .fluid
      $0.layout =
        isClassic ? LayoutStyle.allCases.randomElement(using: &random) ?? .grid : .grid
      $0.reducesMotion = seed % 11 == 0
    } describe: {
      if judges { $0.capabilities.insert(.files) }
    }
    self.random = random
    library = SlowLibrary(rig.gallery.snapshot)
    if seed % 13 == 0 { rig.resize(64, 700) }
    if seed % 6 == 0 { rig.send(.wheel(at(0, Double(-seed % 17)), at: at(60, 200), zooms: true)) }
    rig.settle()
  }

  mutating func number(_ range: ClosedRange<Double>) -> Double {
    .random(in: range, using: &random)
  }
  mutating func point() -> Point { at(number(0...480), number(0...400)) }

  mutating func act() {
    if judges, number(0...1) < 0.35 {
      let commands: [Command] = [
        .compare, .compare, .compare, .compare, .swap, .nextPane, .rate3, .reject, .favourite,
        .rotateLeft, .rotateRight,
        .fitWidth, .rateMenu, .copyTo, .trashed, .clearMarks, .info, .zoomIn,
      ]
      send(.command(commands.randomElement(using: &random) ?? .compare))
    }
    let finger = Int(number(0...2.3))
    switch number(0...118) {
    case ..<14:
      let place = point()
      send(.down(.finger(9), place))
      run(for: 0.03)
      send(.up(.finger(9)))
    case ..<32:
      fingers[finger] = point()
      send(.down(.finger(finger), fingers[finger] ?? .zero))
    case ..<56:
      let stride = at(number(-30...30), number(-30...30))
      for _ in 0..<5 {
        guard let place = fingers[finger].map({ $0 + stride }) else { break }
        run(for: Rig.step)
        fingers[finger] = place
        send(.move(.finger(finger), place))
      }
    case ..<72:
      fingers[finger] = nil
      send(.up(.finger(finger)))
    case ..<86:
      let commands: [Command] = [
        .open, .open, .open, .open, .back, .back, .back, .left, .right, .up, .down, .panLeft,
        .first, .last, .pageUp, .pageDown, .zoomIn, .zoomOut, .fit, .actualPixels, .turnLeft,
        .turnRight, .menu, .info, .help, .select, .filter, .slideshow, .mosaic, .zoomOut,
      ]
      send(.command(commands.randomElement(using: &random) ?? .open))
    case ..<90: send(.wheel(at(0, number(-4...4)), at: point(), zooms: finger == 0))
    case ..<93:
      let size = Size(width: number(240...700), height: number(240...700))
      send(.resized(Viewport(size: size), animated: true))
    case ..<93.5: send(.lostFocus)
    case ..<94:
      var (snapshot, table) = (library.shown, library.shown.attributes)
      for id in snapshot.ids { table[id].shape = Float(number(0.4...3)) }
      table.shapeRevision = log.count
      snapshot.setAttributes(table)
      if snapshot.ids == rig.gallery.snapshot.ids { send(.update(.attributes(snapshot))) }
    case ..<96:
      var order = library.shown.ids.filter { _ in number(0...1) < 0.8 } + [id(rig.nextNumber)]
      rig.nextNumber += 1
      if finger == 0 { order.shuffle(using: &random) }
      let hasSection = order.count % 2 == 0 && finger != 2
      send(
        .update(
          library.show(
            finger == 2 ? [] : order, sections: hasSection ? [.init(start: 0, title: "May")] : [])))
    case 100..<112:
      let commands: [Command] = [
        .mark, .mark, .markAll, .trash, .trash, .trashUnmarked, .trashSelection, .undo, .undo,
      ]
      for _ in 0...finger { send(.command(commands.randomElement(using: &random) ?? .mark)) }
    case 112..<114: send(.markingClick(point(), extends: finger == 0))
    case 114...: answerRequests()
    default:
      guard let index = rig.report.photo?.index, rig.gallery.facts(of: index).size == nil,
        rig.gallery.morph.isMoving
      else { return }
      send(
        .learned(
          rig.gallery.snapshot.ids[index],
          PhotoFacts(size: Size(width: number(10...9000), height: number(10...9000))))
      )
    }
    run(for: [0, 0.004, 0.02, 0.06, 0.25].randomElement(using: &random) ?? 0)
  }

  /// With a trackpad and a mouse.
  mutating func actAtADesk() {
    let mouse = point()
    switch number(0...10) {
    case ..<4:
      let (step, kind) = (at(number(-30...30), number(-30...30)), number(0...3))
      let event: TrackpadEvent =
        kind < 2
        ? .scrolled(by: step, zooms: kind < 0.3)
        : .pinched(scale: number(0.85...1.2), twist: number(-0.1...0.1), by: step * 0.1)
      for _ in 0..<5 {
        run(for: Rig.step)
        send(.trackpad(event, at: mouse))
      }
    case ..<7:
      send(.trackpad([.lifted, .lifted, .cancelled, .rested][Int(number(0...3.99))], at: mouse))
    case ..<8.5: send(.hover(mouse))
    default: send(.menuClick(mouse))
    }
    run(for: number(0...0.1))
  }

  mutating func answerRequests() {
    library.waiting += rig.requests
    rig.effects = []
    while !library.waiting.isEmpty { for update in library.answer() { send(.update(update)) } }
  }

  mutating func send(_ input: Input) {
    let before = rig.gallery
    if case .update = input {
      log.append("update to \(library.shown.ids.map(\.number))")
    } else {
      log.append("\(input)")
    }
    rig.send(input)
    let after = rig.gallery
    check(Sighting(after).isSane, "an absurd pose")
    if log.count % 8 == 0 { check(!after.scene.drawables.isEmpty, "an empty scene") }
    // These are meant to change the window at once.
    let turnedPage =
      before.openIndex != nil && after.openIndex != nil && before.openIndex != after.openIndex
    if before.snapshot.ids != after.snapshot.ids { return }
    if let (old, new) = before.comparison.flatMap({ old in after.comparison.map { (old, $0) } }),
      old.panes != new.panes
    {
      return
    }
    // A turn swaps a frame's sides.
    if before.snapshot.indices.contains(where: {
      before.snapshot.judgement($0).turns != after.snapshot.judgement($0).turns
    }) {
      return
    }
    switch input {
    case .move, .trackpad(.scrolled, _), .trackpad(.pinched, _), .update(.snapshot): return
    case .command, .wheel, .menuClick, .update: if turnedPage { return }
    case .learned(let id, _):
      let index = before.snapshot.index(of: id)
      // A card's placeholder takes the picture's shape as the picture replaces it.
      let isFlying = before.morph.displaced.contains {
        $0.index == index && before.morph.isAloft($0)
      }
      if !isFlying || (before.grid.style == .card && before.transition.origin != .cell) { return }
    default: if case .filmstrip = before.touch { return }
    }
    guard !before.settings.reducesMotion else { return }
    let jump = Sighting(before).distance(to: after)
    check(jump < 1, "a jump of \(jump) pt from \(Sighting(before)) to \(Sighting(after))")
    check(abs(before.morph.backdrop - after.morph.backdrop) < 0.01, "a flash of the backdrop")
  }

  /// A frame may move a picture only as far as the speeds at its two ends account for.
  mutating func run(for seconds: Double) {
    func speed(_ gallery: Gallery, _ seen: Sighting) -> Double {
      var later = gallery
      later.advance(by: 1e-5)
      return seen.distance(to: later) / 1e-5
    }
    var left = seconds
    log.append("wait \(seconds)")
    while left > 0 && fault == nil && !rig.isAtRest {
      let (before, frame) = (rig.gallery, min(left, 1.0 / 60))
      let seen = Sighting(before)
      rig.wait(frame)
      left -= frame
      let after = rig.gallery
      check(seen.isSane, "an absurd pose")
      let moved = seen.distance(to: after)
      guard moved > 2, !before.controls.filmstrip.isScrubbing, !before.settings.reducesMotion,
        moved > 2 + 2 * frame * speed(before, seen)
      else { continue }
      check(
        isGradual(from: before, over: frame, moved: moved),
        "a jump of \(moved) pt in a frame, from \(seen) to \(Sighting(after))")
    }
    if left > 0 { rig.wait(left) }
  }

  /// Motion that only accelerates is spread over the frame, where a jump falls in one slice of it.
  private func isGradual(from start: Gallery, over seconds: Double, moved: Double) -> Bool {
    var gallery = start
    let first = Sighting(start)
    func wasSeen(_ index: Int) -> Bool {
      (first.aloft + first.cells.map { ($0, $1) }).contains {
        $0.0 == index && $0.1.frame.intersection(first.window) != nil
      }
    }
    return (0..<16).allSatisfy { _ in
      var seen = Sighting(gallery)
      seen.aloft.removeAll { !wasSeen($0.index) }
      seen.cells = seen.cells.filter { wasSeen($0.key) }
      gallery.advance(by: seconds / 16)
      return seen.distance(to: gallery) < 0.6 * moved
    }
  }

  mutating func finish() {
    for finger in 0...2 { send(.up(.finger(finger))) }
    send(.trackpad(.lifted, at: .zero))
    answerRequests()
    run(for: 0.2)
    for _ in 0..<100 where !rig.isAtRest { rig.wait(0.1) }
    let gallery = rig.gallery
    check(rig.isAtRest && gallery.morph.displaced.isEmpty, "no rest")
    check(gallery.morph.backdrop == (gallery.isInGrid ? 0 : 1), "a stuck backdrop")
    check(gallery.grid.scroller.overscroll == 0 && gallery.grid.lens == nil, "a stuck grid")
    check(
      gallery.wants.allSatisfy { $0.detail == .held || gallery.snapshot.index(of: $0.id) != nil },
      "a wrong want")

    check(library.keepersAskedFor.isEmpty, "a keeper among the unmarked")
    let marked = gallery.snapshot.pictureIDs(marked: true)
    check(
      !rig.requests.isEmpty || marked == library.shown.pictureIDs(marked: true),
      "marks that the library lacks")
    check(
      !rig.requests.isEmpty || gallery.snapshot.ids == library.shown.ids,
      "pictures that the library lacks")
    check(gallery.snapshot.markedCount == marked.count, "a wrong count of marks")
    check(
      gallery.comparison.map { $0.pull == .zero && Set($0.panes).count == $0.panes.count } != false,
      "a stuck pane")
    guard let viewer = gallery.viewer else { return }
    let bounds = gallery.zoomBounds(of: viewer.index)
    check(viewer.pager.offset == 0 && viewer.reader.overscroll == 0, "a stuck page")
    check(bounds.limit(pan: viewer.pan, zoom: viewer.zoom) == viewer.pan, "a stuck pan")
  }

  mutating func check(_ holds: Bool, _ what: @autoclosure () -> String) {
    if !holds && fault == nil { fault = "\(what()) after\n\(log.joined(separator: "\n"))" }
  }
}

@Test(arguments: 0..<4) func randomInputNeverJumpsAndComesToRest(batch: Int) {
  var (trashed, restored) = (0, 0)
  for seed in batch * 750..<(batch + 1) * 750 {
    var monkey = Monkey(seed: seed)
    for _ in 0..<28 { monkey.act() }
    monkey.finish()
    if let fault = monkey.fault {
      Issue.record("seed \(seed), \(monkey.rig.gallery.settings): \(fault)")
      return
    }
    trashed += monkey.library.trashedCount
    restored += monkey.library.restoredCount
  }
  #expect(trashed > 100 && restored > 100)
}

@Test func randomTrackpadInputNeverJumpsAndComesToRest() {
  for seed in 0..<500 {
    var monkey = Monkey(seed: seed, judges: seed % 5 == 0)
    for _ in 0..<12 {
      monkey.act()
      monkey.actAtADesk()
    }
    monkey.finish()
    if let fault = monkey.fault {
      Issue.record("seed \(seed), \(monkey.rig.gallery.settings): \(fault)")
      return
    }
  }
}

@Test(arguments: 0..<2) func randomJudgingNeverJumpsAndComesToRest(batch: Int) {
  var compared = 0
  for seed in batch * 500..<(batch + 1) * 500 {
    var monkey = Monkey(seed: seed, judges: true)
    for _ in 0..<28 {
      monkey.act()
      if monkey.rig.gallery.comparison != nil { compared += 1 }
    }
    monkey.finish()
    if let fault = monkey.fault {
      Issue.record("seed \(seed), \(monkey.rig.gallery.settings): \(fault)")
      return
    }
  }
  #expect(compared > 500)
}
