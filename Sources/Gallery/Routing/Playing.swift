import Layout
import Model

/// Videos and live photos, and the original of an edit.
extension Gallery {
  /// Seconds that a finger rests on a live photo before it plays.
  static let holdTime: Double = 0.35
  /// Seconds that one key skips.
  private static let skipLength: Double = 5

  /// Nil unless a video or a live photo is open.
  package var cue: Cue? {
    guard var cue = transport?.cue, let viewer, !isAsleep else { return nil }
    cue.isMuted = isMuted
    // In doublings, so that a zoom asks for few sizes.
    let zoom: Double = viewer.zoom > 2 ? 8 : viewer.isZoomed ? 2 : 1
    cue.box = fullSize(of: viewer.index) * zoom
    return cue
  }

  /// The open picture, while it is shown as it was before its edit.
  package var uneditedID: AssetID? { viewer?.showsOriginal == true ? openID : nil }

  /// Whether the time of a clip is on the screen.
  package var showsTime: Bool { transportBar != nil && transportOpacity > 0 }

  /// Without its bar, it would look like a still. A kiosk is left clear.
  var showsStoppedVideo: Bool {
    transport?.isLive == false && transport?.cue.isPlaying == false && !settings.isKiosk
      && !isPresenting
  }

  var openTraits: ShotTraits { openID.map(factTable.traits) ?? ShotTraits() }

  var transportBar: TransportBar? {
    guard let transport, !transport.isLive else { return nil }
    return TransportBar(
      window: viewport.size,
      bottom: viewerBarBottom,
      duration: transport.duration ?? 0)
  }

  /// Where there are no other bars, it shows throughout.
  var transportOpacity: Double {
    hasBars ? controls.bars.opacity : isPresenting ? 0 : 1
  }

  var transportButtons: [Button] {
    guard let bar = transportBar else { return [] }
    return [
      Button(
        command: .play, look: .icon(transport?.cue.isPlaying == true ? .pause : .resume),
        frame: bar.play),
      Button(command: .mute, look: .icon(isMuted ? .muted : .sound), frame: bar.mute),
    ]
  }

  /// Gives the open picture a transport if it can play, and takes it from one that has been left.
  mutating func followClip() {
    guard !isInGrid || transport != nil else { return }
    let traits: ShotTraits = openTraits
    guard let id = openID, traits.kind == .live || traits.duration != nil,
      factTable.failure(of: id, inFull: true) == nil
    else {
      transport = nil
      return
    }
    guard transport?.cue.id != id || transport?.isLive != (traits.kind == .live) else { return }
    transport = Transport(id, traits: traits)
  }

  mutating func take(_ progress: ClipProgress) {
    guard let before = transport, before.cue.id == progress.id,
      before.cue.jumpCount == progress.jumpCount
    else { return }
    transport?.take(progress)
    guard before.cue.isPlaying, transport?.cue.isPlaying == false else { return }
    guard !isPresenting else {
      if nextSlide == nil, progress.failure == nil { transport?.play() }
      return turnSlideIfDue()
    }
    if let failure = progress.failure {
      overlays.show(
        Notice("Can't play the \(before.isLive ? "clip" : "video"): \(failure)", isError: true))
    }
    if !before.isLive, !settings.isKiosk { controls.showBars() }
  }

  mutating func togglePlaying() {
    transport?.toggle()
    controls.keepBars()
  }

  /// Where there is no video, the keys do what they do without ctrl.
  mutating func skip(by steps: Int) {
    guard let position = transport?.cue.position, transport?.isLive == false else {
      return perform(steps < 0 ? .left : .right)
    }
    transport?.seek(to: position + Double(steps) * Self.skipLength)
    controls.showBars()
  }

  mutating func toggleMute() {
    isMuted.toggle()
    controls.keepBars()
    if !showsTime { overlays.show(Notice(isMuted ? "Sound off" : "Sound on")) }
  }

  mutating func toggleOriginal() {
    guard openTraits.hasOriginal else { return }
    viewer?.showsOriginal.toggle()
    controls.showBars()
  }

  mutating func advanceHold(by seconds: Double) {
    guard controls.hold.advance(by: seconds), case .viewer = touch else { return }
    if transport?.cue.isPlaying == false { transport?.play() }
    touch = .viewer(stoppedMotion: true)
  }

  /// Returns false unless the touch is on a video's bar.
  mutating func beginTransportTouch(at point: Point) -> Bool {
    guard let bar = transportBar, bar.frame.contains(point), canTouchTransport else { return false }
    touch = .unclaimed
    guard bar.track.inset(by: -12).contains(point) else { return true }
    touch = .transport
    transport?.scrub(to: bar.fraction(atX: point.x))
    return true
  }

  mutating func routeToTransport(_ gesture: Gesture) {
    switch gesture {
    case .moved(let stroke):
      if let bar = transportBar { transport?.scrub(to: bar.fraction(atX: stroke.to.x)) }
    case .tapped, .ended: transport?.endScrubbing()
    case .began, .dragBegan, .pinchBegan: break
    }
  }

  var canTouchTransport: Bool {
    morph.backdrop > 0.9
      && (hasBars ? controls.bars.isShown : !isPresenting)
  }
}

extension ShotTraits {
  var rawText: String? { raw == .none ? nil : raw == .alone ? "RAW" : "RAW+" }
}
