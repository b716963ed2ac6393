import Layout
import Model

/// Which pictures make a slide, and where they lie.
extension Gallery {
  /// In a random order, the places ahead from which a partner may be taken. Any other order has a
  /// meaning, so only neighbours pair.
  private static let partnerReach: Int = 8
  /// The most that a covering picture is decoded at, in windows, since a panorama is mostly cropped.
  private static let largestCover: Double = 4

  enum Partner: Equatable {
    case alone
    /// It depends on the shapes of these, which aren't known yet.
    case undecided([Int])
    case found(Int)

    var index: Int? { if case .found(let index) = self { index } else { nil } }
  }

  /// Pages with text, and symbols, are no photographs.
  var slideFit: SlideFit {
    transition.content == .page || snapshot.style.openSize != nil ? .contain : settings.frame.fit
  }

  var pairLayout: PairLayout { PairLayout(window: viewport.frame) }

  /// The slide that is fading out comes first.
  var slideParts: [SlidePart] {
    guard let slideshow, let current = openIndex else { return [] }
    func parts(_ index: Int, _ partner: Int?, isPrevious: Bool) -> [SlidePart] {
      [SlidePart(index: index, isSecond: partner.map { _ in false }, isPrevious: isPrevious)]
        + (partner.map { [SlidePart(index: $0, isSecond: true, isPrevious: isPrevious)] } ?? [])
    }
    return (slideshow.previous.map { parts($0.index, $0.partner, isPrevious: true) } ?? [])
      + parts(current, slideshow.partner, isPrevious: false)
  }

  func partner(for index: Int) -> Partner {
    guard slideFit == .pair, let slideshow, let current = openIndex else { return .alone }
    func suits(_ index: Int) -> Bool? {
      guard facts(of: index).failure ?? facts(of: index).thumbnailFailure == nil,
        snapshot[index].kind != .video
      else { return false }
      return displayedSize(of: index).map(pairLayout.suits)
    }
    guard let isSuited = suits(index) else { return .undecided([index]) }
    var reach: Int = snapshot.order == .random ? Self.partnerReach : 1
    let isInThisRound: Bool = index == current || !slideshow.restartsFromFirst
    if snapshot.order == .random, isInThisRound {
      let count: Int = snapshot.pictures.count
      reach = min(reach, count - slideshow.turnsTaken - (index - current + count) % count)
    }
    let candidates: [Int] = (index + 1..<snapshot.count).prefix(isSuited ? max(0, reach) : 0).filter
    {
      $0 != current && $0 != slideshow.partner && !slideshow.shownEarly.contains(snapshot.ids[$0])
    }
    guard let first = candidates.first(where: { suits($0) != false }) else { return .alone }
    return suits(first) == nil ? .undecided(candidates.filter { suits($0) == nil }) : .found(first)
  }

  /// True once it is known what goes with a picture, and that can be shown with no wait.
  func isAtHand(_ partner: Partner) -> Bool {
    partner == .alone || partner.index.map { facts(of: $0).isReady } == true
  }

  mutating func pairFirstSlide() {
    guard let show = slideshow, show.seeksPartner, let current = openIndex else { return }
    let partner: Partner = partner(for: current)
    guard isAtHand(partner) else { return }
    guard let index = partner.index else {
      return slideshow?.pairFirstSlide(with: nil, fades: false) ?? ()
    }
    let id: AssetID = snapshot.ids[index]
    slideshow?.shownEarly.insert(id)
    if show.hasBegun || morph.isMoving {
      changeHomes { $0.slideshow?.pairFirstSlide(with: index, fades: true) }
    } else {
      slideshow?.pairFirstSlide(with: index, fades: false)
    }
    reshuffleAfterLastSlide()
  }

  /// As it is seen, after any turn of the view.
  func frame(of part: SlidePart, in show: Slideshow) -> Rect {
    var frame: Rect = zoomBounds(of: part.index).fitted
    var whole: Rect = frame
    if let size = displayedSize(of: part.index), facts(of: part.index).failure == nil {
      if let isSecond = part.isSecond {
        (frame, whole) = (pairLayout.frame(of: size, isSecond: isSecond), viewport.frame)
      } else if slideFit == .cover {
        (frame, whole) = (viewport.frame.fill(size), viewport.frame)
      }
    }
    return drifts(part.index) ? show.drifting(frame, in: whole, isPrevious: part.isPrevious) : frame
  }

  /// For all but the open picture, whose pose is its page's.
  func pose(of part: SlidePart, in show: Slideshow) -> Pose {
    var pose: Pose = turnedPose(of: part.index, seenAs: frame(of: part, in: show))
    pose.opacity = opacity(of: part, in: show)
    return pose
  }

  func opacity(of part: SlidePart, in show: Slideshow) -> Double {
    guard part.isPrevious else {
      return show.crossfade * (part.isSecond == true ? show.partnerOpacity : 1)
    }
    // It lingers, so that the ground doesn't show through the middle of the crossfade.
    return slideFit == .contain ? 1 - show.crossfade * show.crossfade * show.crossfade : 1
  }

  /// How much larger than at fit a slide's picture may be drawn.
  func slideEnlargement(of index: Int) -> Double {
    guard isPresenting, let size = displayedSize(of: index) else { return 1 }
    switch slideFit {
    case .blur, .contain: return 1
    case .pair: return pairLayout.suits(size) ? PairLayout.enlargement : 1
    case .cover:
      return min(
        Self.largestCover, viewport.frame.fill(size).width / viewport.frame.fit(size).width)
    }
  }
}
