import Helpers
import Imaging
import Model

package struct ClipOptions {
  /// On simulated time every frame is exact, and nothing is dropped or waited for.
  package var isSimulated: Bool = false
  package var isForGPU: Bool = false
  /// Nil plays silently.
  package var device: (any SoundDevice)?
  let frameHelpers: ClipRelay = ClipRelay(helpers: .shared)
  let soundHelpers: ClipRelay = ClipRelay(helpers: .shared)

  package init() {}

  func fit(for cue: Cue) -> FrameFit {
    FrameFit(box: PixelSize(rounding: cue.box), isForGPU: isForGPU)
  }
}

/// Of playing on the real clock, since the player was made.
package struct ClipStatistics: Equatable {
  package private(set) var shownCount: Int = 0
  package private(set) var droppedCount: Int = 0
  /// The most that a frame was late for the clock, in seconds.
  package private(set) var worstLateness: Double = 0
  /// Of the last frame that followed straight on, in microseconds.
  private var usualLength: Int?

  /// Times are in microseconds. `gap` is the time before the frame whose own never showed.
  mutating func count(_ frame: FrameSpan, after gap: Int, at time: Int) {
    let length: Int = min(usualLength ?? .max, frame.end - frame.start)
    shownCount += 1
    if gap > 0 {
      droppedCount += max(1, (gap + length / 2) / length)
    } else {
      usualLength = frame.end - frame.start
    }
    worstLateness = max(worstLateness, Double(time - frame.start) / 1e6)
  }
}
