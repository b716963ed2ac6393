import Helpers
import TestSupport
import Testing

@testable import Imaging
@testable import Media
@testable import Posix

/// A device that takes nothing by itself.
private final class StillDevice: SoundDevice {
  let latency = 0
  let bytes = Monitor<[UInt8]>([])
  let userCount = Monitor(0)

  func open() -> Bool {
    userCount.withLock { $0 += 1 }
    return true
  }

  func close() { userCount.withLock { $0 -= 1 } }
  func add(_ more: ArraySlice<UInt8>) { bytes.withLock { $0 += more } }
  func clear() { bytes.withLock { $0 = [] } }
  var waitingCount: Int { bytes.withLock { $0.count } / Sound.bytesPerSample }

  /// Of a quarter of a second, to the nearest 20 Hz.
  func pitch(ofQuarter number: Int) -> Int {
    let isBelow = bytes.withLock { all in
      (12000 * number..<12000 * (number + 1)).map { all[4 * $0 + 1] >= 0x80 }
    }
    return (4 * zip(isBelow, isBelow.dropFirst()).count { $0 && !$1 } + 10) / 20 * 20
  }
}

struct SoundFeedTests {
  @Test func itSuppliesHalfASecondFromTheClockAndTakesItBackOnAStop() throws {
    let device = StillDevice()
    var feed: SoundFeed? = SoundFeed(
      MediaFile(ScratchFolder.roll.appending("turned.mp4")), device: device,
      helpers: ClipRelay(helpers: HelperSupply()))
    for (seconds, pitches) in [(2.75, [880, 1100]), (0.75, [440, 660])] {
      feed?.play(at: seconds, isRunning: false)
      try pollUntil { device.waitingCount >= Sound.rate / 2 }
      #expect([0, 1].map(device.pitch) == pitches && device.waitingCount == Sound.rate / 2)
      #expect(feed?.report == .playing(seconds))
      feed?.stop()
      #expect(device.waitingCount == 0 && feed?.report == .silent)
    }
    feed = nil
    try pollUntil { device.userCount.withLock { $0 } == 0 }
  }
}
