import CSDL2
import Glibc
import Posix

/// The loop on the real clock: input, physics, scene, draw. It sleeps whenever nothing moves.
struct LiveLoop {
  /// Bytes uploaded in one frame: about 2 ms of a GPU's time.
  private static let uploadBudget: Int = 4 << 20
  /// Seconds for which the first frame waits for cached thumbnails.
  private static let cachePatience: Double = 0.08

  let session: Session

  func run() {
    awaitCachedScreen()
    var previous: Double = Uptime.now
    var lostFrames = LostFrames()
    while session.isRunning {
      let start: Double = Uptime.now
      session.advance(by: start - previous)
      previous = start
      session.readEvents()
      session.pool.setSparesACore(session.simulation.gallery.isInMotion || session.player.isPlaying)
      let drew: Bool = session.showFrame(since: start, uploadBudget: Self.uploadBudget)
      if drew && lostFrames.includeLatest(in: session.window) { session.needsDrawing = true }
      if drew { session.window.waitForNextFrame(after: start) }
      if drew && !session.simulation.gallery.isAnimating && session.pictures.isFading {
        // Thumbnails that sharpen look the same at half the rate, and arrive sooner for it.
        session.window.waitForInput(atMost: session.window.frameInterval)
      }
      if session.isRunning && !session.isAnimating && !session.needsDrawing
        && !session.simulation.gallery.isDrifting
      {
        let deadline: Double? = session.deadline.map { max(0, $0 - (Uptime.now - start)) }
        session.alarm.sleepUntilEvent(atMost: deadline, video: session.window.video)
      } else if !drew {
        session.window.waitForNextFrame(after: start)
      }
    }
  }

  /// They take less time than the frames that would show them arriving.
  private func awaitCachedScreen() {
    let deadline: Double = Uptime.now + Self.cachePatience
    while session.isRunning, session.pictures.awaitsCachedScreen, Uptime.now < deadline {
      session.readEvents()
      session.receive()
      session.requestPictures(for: session.simulation.present)
      // Not woken by each one, which would take a core from them.
      if session.pictures.awaitsCachedScreen { usleep(1500) }
    }
  }
}

extension Window {
  func waitForInput(atMost seconds: Double) {
    if video.isVisible { SDL_WaitEventTimeout(nil, Int32(seconds * 1000)) }
  }

  /// Keeps to the display's rate where presenting doesn't, as in software or in a hidden window.
  func waitForNextFrame(after start: Double) {
    let interval: Double = frameInterval * (painter.hasVSync ? 0.6 : 1)
    let remaining: Double = start + interval - Uptime.now
    if remaining > 0 { usleep(UInt32(remaining * 1e6)) }
  }
}
