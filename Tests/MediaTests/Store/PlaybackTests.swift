import Testing

@testable import Imaging
@testable import Media

@Suite struct PlaybackTests {
  private let frames: [Bitmap]

  init() throws {
    frames = try (0..<3).map { _ in try .allocate(PixelSize(width: 1, height: 1), isOpaque: true) }
  }

  private func playback(playCount: Int? = nil) -> Playback {
    var info = PictureInfo(size: PixelSize(width: 1, height: 1))
    (info.frameDelays, info.playCount) = ([0.125, 0.25, 0.5], playCount)
    return Playback(info: info, start: 10)
  }

  private func deliver(to playback: inout Playback) {
    if let number = playback.wantedNumber { playback.store(frames[number], number: number) }
  }

  private func shown(_ playback: Playback) -> Int? { frames.firstIndex { $0 === playback.bitmap } }

  @Test func aFrameThatComesEarlyWaitsForItsTime() {
    var playback = playback()
    deliver(to: &playback)
    playback.advance(to: 10.1)
    #expect(shown(playback) == nil && playback.wantedNumber == nil && playback.deadline == 10.125)
    playback.advance(to: 10.125)
    #expect(shown(playback) == 1 && playback.wantedNumber == 2 && playback.deadline == 10.375)
  }

  @Test func aSlowDecoderDropsFrames() {
    var playback = playback()
    playback.advance(to: 10.4)
    #expect(playback.isLate && playback.wantedNumber == 1)
    playback.advance(to: 10.9)
    playback.advance(to: 11.3)
    deliver(to: &playback)
    #expect(shown(playback) == 1 && playback.wantedNumber == 2)
    deliver(to: &playback)
    #expect(shown(playback) == 2 && !playback.isLate)
  }

  @Test func aLongSleepKeepsThePlaceInTheLoop() {
    var playback = playback()
    playback.advance(to: 10 + 0.875 * 1e6 + 0.2)
    #expect(playback.deadline == 10 + 0.875 * 1e6 + 0.375)
  }

  @Test func aCountedAnimationStopsOnItsLastFrame() throws {
    var playback = playback(playCount: 2)
    var seen: [Int?] = []
    while let due = playback.deadline {
      try #require(seen.count < 10)
      deliver(to: &playback)
      playback.advance(to: due)
      seen.append(shown(playback))
    }
    #expect(seen == [1, 2, 0, 1, 2] && playback.wantedNumber == nil)
  }

  @Test func aFailedFrameStopsItWhereItIs() {
    var playback = playback()
    deliver(to: &playback)
    playback.advance(to: 10.125)
    playback.store(nil, number: 2)
    playback.advance(to: 20)
    #expect(shown(playback) == 1 && playback.deadline == nil && !playback.isLate)
  }
}
