import Layout
import Model

/// Starting, stepping and pausing the slideshow.
extension Gallery {
  /// Seconds without input after which a kiosk's slideshow starts again.
  private static let kioskIdleTime: Double = 60

  package var isPresenting: Bool { slideshow != nil }

  /// True while frames are needed for the slideshow's drift and crossfade, which take no steps.
  package var isDrifting: Bool {
    guard let slideshow, !isAsleep else { return false }
    return slideshow.previous != nil || slideshow.partnerOpacity < 1
      || (slideshow.isDrifting && openIndex.map(drifts) == true)
  }

  /// True when the next slide is late, because it is still being decoded.
  package var isAwaitingSlide: Bool { isSlideDue && nextSlide != nil }

  private var isSlideDue: Bool {
    guard let slideshow, let current = viewer?.index, !isAsleep else { return false }
    if facts(of: current).failure != nil { return true }
    // A video has its own length. The slide before it must have had time to fade.
    guard openTraits.kind == .video else { return slideshow.isDue }
    return transport?.hasEnded == true && slideshow.previous == nil
  }

  func drifts(_ index: Int) -> Bool {
    !settings.reducesMotion && transition.content != .page
      && factTable.traits(of: snapshot.ids[index]).kind != .video
  }

  /// The next picture that isn't known to be broken, and hasn't been shown as a partner.
  var nextSlide: Int? {
    guard let slideshow, let current = viewer?.index else { return nil }
    let pictures: Range<Int> = snapshot.pictures
    let first: Int = slideshow.restartsFromFirst ? 0 : current - pictures.lowerBound + 1
    return pictures.indices.lazy
      .map { pictures.lowerBound + (first + $0 - pictures.lowerBound) % pictures.count }
      .first {
        $0 != current && $0 != slideshow.partner && facts(of: $0).failure == nil
          && (slideshow.restartsFromFirst || !slideshow.shownEarly.contains(snapshot.ids[$0]))
      }
  }

  mutating func startSlideshow() {
    leaveComparison(toViewer: true)
    guard let index = snapshot.picture(nearest: viewer?.index ?? grid.focusInView ?? 0) else {
      return noteActivity()
    }
    (browsing, idle.remaining) = (Browsing(), nil)
    overlays.hideQuestion()
    overlays.hideMenu()
    overlays.hideChooser()
    overlays.hidePanel()
    if viewer == nil { open(index) } else { zoom(to: 1) }
    controls.zoomLevel.set(shown: false)
    controls.hideBars()
    if transport?.isLive == false { transport?.play() }
    guard let viewer else { return }
    let show = Slideshow(interval: settings.slideInterval ?? Slideshow.usualInterval)
    if slideFit == .cover {
      changeHomes { $0.mode = .slideshow(viewer, show) }
    } else {
      mode = .slideshow(viewer, show)
    }
    // A tall picture shows whole.
    if viewer.framing != nil { changeHomes { $0.refitViewer() } }
    pairFirstSlide()
    reportSlide()
  }

  mutating func toggleSlideshow() { if isPresenting { pauseSlideshow() } else { startSlideshow() } }

  /// The picture springs back from its drift, and stays open.
  mutating func pauseSlideshow() {
    guard case .slideshow(let paused, let show) = mode else { return }
    let index: Int = paused.index
    for part in slideParts where part.isPrevious || part.isSecond == true {
      morph.fadeOut(part.index, from: pose(of: part, in: show))
    }
    var drifted: Home = home(of: .page(index))
    drifted.pose.opacity = show.crossfade
    mode = .viewer(paused)
    morph.rehome(from: drifted, to: home(of: .page(index)), with: .reflow)
    controls.showBars()
    noteActivity()
  }

  mutating func noteActivity() {
    guard settings.isKiosk, settings.slideInterval != nil, slideshow == nil else { return }
    idle.remaining = Self.kioskIdleTime
  }

  mutating func advanceSlideshow(by seconds: Double) {
    slideshow?.advance(by: seconds)
    if idle.advance(by: seconds) {
      route(recognizer.cancel())
      // What a visitor left behind isn't the show.
      if snapshot.canGoUp || snapshot.query.text != settings.search {
        browsing.typing = nil
        if snapshot.canGoUp {
          goUp()
        } else {
          changeQuery { [settings] in $0.text = settings.search }
        }
        idle.remaining = 1
      } else {
        startSlideshow()
      }
    }
    turnSlideIfDue()
  }

  /// True for a photo frame whose feed has given it nothing to show.
  var awaitsFeed: Bool {
    settings.slideInterval != nil && snapshot.capabilities.contains(.refresh)
      && snapshot.totalCount == 0
  }

  /// Seconds between looks at the source. Nil while there are none.
  var refreshInterval: Double? {
    guard !isAsleep else { return nil }
    if awaitsFeed { return RefreshTimer.whileEmpty }
    return isPresenting || snapshot.capabilities.contains(.polled) ? RefreshTimer.whileShowing : nil
  }

  mutating func advanceRefresh(by seconds: Double) {
    guard refreshTimer.advance(by: seconds, interval: refreshInterval) else { return }
    effects += [.reloadFailedPictures, .request(.refresh)]
  }

  mutating func turnSlideIfDue() {
    pairFirstSlide()
    guard let show = slideshow, let current = viewer?.index,
      isSlideDue,
      let next = nextSlide, facts(of: next).isReady
    else { return }
    let partner: Partner = partner(for: next)
    guard isAtHand(partner) else { return }
    let count: Int = snapshot.pictures.count
    let passed: Int =
      show.restartsFromFirst ? next - snapshot.folderCount + 1 : (next - current + count) % count
    slideshow?.turnsTaken = passed + (show.restartsFromFirst ? 0 : show.turnsTaken)
    // Those that have just been passed over get their own turns again in the next round.
    var early: Set<AssetID> = show.shownEarly.filter {
      !show.restartsFromFirst
        && snapshot.index(of: $0).map { ($0 - current + count) % count > passed } == true
    }
    if let index = partner.index { early.insert(snapshot.ids[index]) }
    slideshow?.shownEarly = early
    slideshow?.turn(from: current, nextPartner: partner.index)
    morph.remove(.page(current))
    viewer = Viewer(index: next, framing: nil)
    refitViewer()
    controls.filmstrip.jump(to: next)
    reveal(next)
    reportSlide()
    reshuffleAfterLastSlide()
  }

  /// The library needs it to know which places of a random order are still to come.
  mutating func reportSlide() {
    guard snapshot.order == .random, let slideshow, !slideshow.restartsFromFirst else { return }
    send(
      .presenting(slideParts.filter { !$0.isPrevious }.map { snapshot.ids[$0.index] }, today: now))
  }

  /// A picture that goes after it has had its turn leaves the rest of the round as long as it was.
  mutating func renumberSlideshow(_ renumbering: Renumbering, from before: Gallery) {
    guard let show = slideshow, let current = before.openIndex else { return }
    slideshow?.renumber(renumbering)
    guard snapshot.order == .random else { return }
    let pictures: Range<Int> = before.snapshot.pictures
    slideshow?.turnsTaken -= (1..<max(1, min(show.turnsTaken, pictures.count))).count {
      let place: Int = (current - pictures.lowerBound - $0 + pictures.count) % pictures.count
      return renumbering[pictures.lowerBound + place] == nil
    }
  }

  /// Asks for a new random order once every picture has had its turn, or is broken.
  mutating func reshuffleAfterLastSlide() {
    guard snapshot.order == .random, let show = slideshow,
      let current = viewer?.index, let next = nextSlide
    else { return }
    let count: Int = snapshot.pictures.count
    // A new order whose first sound picture is the one showing would have to skip or repeat it.
    let needsOrder: Bool =
      show.restartsFromFirst
      ? min(current, show.partner ?? current) < next
      : show.turnsTaken + (next - current + count) % count > count
    guard needsOrder else { return }
    slideshow?.restartsFromFirst = true
    send(.reshuffle(after: snapshot.ids[current]))
  }
}
