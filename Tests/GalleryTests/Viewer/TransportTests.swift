import Layout
import Testing

@testable import Gallery
@testable import Model

struct TransportTests {
  /// Picture 1 is a video of 20 s, and picture 2 a live photo.
  private static func rig(opening index: Int, configure: (inout Settings) -> Void = { _ in }) -> Rig
  {
    var rig = Rig(count: 4, configure: configure)
    for (index, kind, duration) in [(1, Asset.Kind.video, 20), (2, .live, nil)]
      as [(Int, Asset.Kind, Double?)]
    {
      var facts = PhotoFacts(size: Rig.photoSize)
      (facts.traits.kind, facts.traits.duration, facts.isReady) = (kind, duration, true)
      rig.learn(facts, of: index)
    }
    rig.tap(rig.cell(index).center)
    rig.settle()
    return rig
  }

  @Test(arguments: [Command.play, .next]) func aPausedVideoKeepsItsBarUntilItPlaysOrIsLeft(
    by command: Command
  ) {
    var rig = Self.rig(opening: 1)
    rig.key(.play)
    rig.wait(10)
    #expect(rig.gallery.showsTime && rig.gallery.deadline == nil)
    rig.key(command)
    rig.wait(4)
    #expect(!rig.gallery.controls.bars.isShown)
  }

  @Test(arguments: Transition.allCases, [(1280.0, 800.0), (360.0, 640.0)])
  func theBarFitsAndEachPartWorks(transition: Transition, window: (Double, Double)) throws {
    var rig = Self.rig(opening: 1) { $0.transition = transition }
    rig.resize(window.0, window.1)
    rig.settle()
    let bar = try #require(rig.gallery.transportBar)
    #expect(
      bar.track.width > 120 && bar.frame.intersection(rig.gallery.viewport.frame) == bar.frame)
    rig.tap(bar.mute.center)
    rig.tap(bar.play.center)
    #expect(rig.gallery.cue?.isMuted == true && rig.gallery.cue?.isPlaying == false)
    rig.tap(bar.track.center)
    #expect(
      abs((rig.gallery.cue?.position ?? 0) - 10) < 1e-6 && rig.gallery.cue?.isPlaying == false)

    rig.key(.play)
    rig.carry([(bar.track.center, at(-50, 10))], seconds: 0.3)
    #expect(
      rig.gallery.cue?.position == 0 && rig.gallery.cue?.isScrubbing == true
        && rig.gallery.cue?.isPlaying == false)
    rig.send(.lostFocus)
    #expect(
      rig.gallery.cue?.isPlaying == true && rig.gallery.cue?.isScrubbing == false
        && rig.report.isInViewer)
  }

  @Test func keysSkipInAVideoAndStillMoveElsewhere() {
    var rig = Self.rig(opening: 1)
    let positions = [Command.skipForward, .skipForward, .skipBack, .skipBack, .skipBack].map {
      rig.key($0)
      return rig.gallery.cue?.position
    }
    #expect(positions == [5, 10, 5, 0, 0])
    rig.key(.left)
    #expect(rig.gallery.cue == nil)
    rig.key(.skipForward)
    #expect(rig.report.focus == 1 && rig.gallery.cue?.isPlaying == true)
  }

  @Test func aVideoStopsAtItsEndAndPlaysAgainFromItsStart() {
    var rig = Self.rig(opening: 1)
    rig.wait(5)
    rig.send(.played(ClipProgress(id: id(1), position: 20, duration: 20)))
    #expect(
      rig.gallery.cue?.isPlaying == false && rig.gallery.cue?.isShown == true
        && rig.report.showsControls)
    rig.key(.play)
    #expect(rig.gallery.cue?.isPlaying == true && rig.gallery.cue?.position == 0)
  }

  @Test func aLivePhotoPlaysOnceForAHoldOrItsBadgeAndNotForATapOrADrag() throws {
    var rig = Self.rig(opening: 2)
    rig.carry([(middle, middle + at(40, 0))], seconds: 0.2)
    rig.wait(1)
    rig.up()
    rig.settle()
    #expect(rig.gallery.cue?.isShown == false && rig.gallery.transportBar == nil)

    rig.down(middle)
    rig.wait(0.4)
    rig.up()
    rig.settle()
    #expect(rig.gallery.cue?.isPlaying == true && rig.report.showsControls, "and that was no tap")
    rig.send(.played(ClipProgress(id: id(2), position: 3, duration: 3)))
    #expect(rig.gallery.cue?.isShown == false && rig.gallery.cue?.position == 0)

    rig.tap(try #require(rig.gallery.badges.first).frame.center)
    #expect(rig.gallery.cue?.isPlaying == true)
    rig.key(.back)
    #expect(rig.gallery.cue == nil)
  }

  @Test func aSlideshowPassesOverAVideoThatFails() {
    var rig = Self.rig(opening: 1)
    rig.key(.slideshow)
    rig.wait(12)
    #expect(
      rig.report.focus == 1 && rig.frame.distance(to: Rig.fitted) < 1e-6 && !rig.gallery.isDrifting)
    rig.send(.played(ClipProgress(id: id(1), position: 12, duration: 20, failure: "Damaged file")))
    #expect(
      rig.report.focus == 2 && rig.report.message == nil && rig.gallery.cue?.isPlaying == false)
  }

  @Test func timesReadAsOnAClock() {
    #expect(
      [0, 9.99, 60, 3599.5, 36061].map { (time: Double) in time.clockText } == [
        "0:00", "0:09", "1:00", "59:59", "10:01:01",
      ])
    #expect([0.1, 2.5, 59.6].map(\.durationText) == ["0:01", "0:03", "1:00"])
  }
}
