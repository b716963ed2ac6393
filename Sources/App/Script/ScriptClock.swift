import Gallery
import Helpers
import Media
import Posix

/// Simulated time. Decoding takes none of it, so a script gives the same result on any machine.
final class ScriptClock {
  /// Seconds.
  static let step: Double = 1.0 / 120
  /// Seconds of `Silence` after which a script goes on without a slow file, or without the library.
  private static let fileSilence: Double = 1
  private static let librarySilence: Double = 3
  /// When `settle` gives up: simulated seconds of motion, and seconds of `Silence`.
  private static let longestMotion: Double = 120
  private static let longestSilence: Double = 150
  /// Seconds of sound that are played at a time, on a real display.
  private static let soundLag: Double = 0.1

  var recording: Recording?
  private let session: Session
  /// Whether frames are drawn as time passes. With nobody looking, only `shot` draws.
  private let showsFrames: Bool
  /// The requests that `wait` has given up on.
  private var overdue: Set<DecodeRequest> = []
  private var isServerOverdue: Bool = false
  private var hasCaughtUp: Bool = false
  private var lastFrame: (simulated: Double, real: Double) = (-.infinity, 0)

  init(session: Session) {
    self.session = session
    showsFrames = session.window.video.isVisible || session.frameTimes.isRecording
  }

  func advance(by seconds: Double) {
    var left: Double = seconds
    while left > 1e-9 && session.isRunning {
      // A frame or the length of a clip that has just been opened may decide what happens next.
      if session.player.isAwaited, isWatched || session.player.answerCount == 0 { catchUp() }
      let timers: [Double?] = [
        session.simulation.gallery.deadline, session.player.deadline, session.clockDeadline,
        session.pictures.retryDeadline,
      ]
      let still: Double = max(timers.compactMap { $0 }.min() ?? left, 1e-9)
      let needsSteps: Bool =
        session.isAnimating || recording != nil || isWatched
        || (showsFrames && session.simulation.gallery.isDrifting)
      let step: Double = min(left, needsSteps ? Self.step : still)
      let start: Double = Uptime.now
      session.advance(by: step)
      left -= step
      awaitLibrary()
      if session.simulation.gallery.isAwaitingSlide || (slideshowAwaitsServer && isFetching) {
        catchUp()
      }
      if isWatched {
        session.needsDrawing = true
        session.player.paySound(beyond: Self.soundLag)
      }
      showFrame(since: start)
      // A recording shows what a patient viewer would have, and not the loading.
      if recording?.isDue == true { catchUp() }
      recording?.captureIfDue()
    }
  }

  /// Lets the library carry out what it was asked, so that the next command acts on the result.
  func awaitLibrary() {
    var silence = Silence()
    while session.isRunning {
      let wasBusy: Bool = session.library.isBusy()
      if session.receiveUpdates() { silence = Silence() }
      guard wasBusy || session.library.isBusy(), silence.seconds < Self.librarySilence else {
        return
      }
      if session.library.isBusy() { pause(in: &silence) }
    }
  }

  /// Keys such as `1` depend on it.
  func awaitOpenPictureSize() {
    let gallery: Gallery = session.simulation.gallery
    if let id = gallery.openID, gallery.loadedFacts(of: id).size == nil { catchUp() }
  }

  /// Catching up also takes in whatever was fetched ahead in time, which differs from run to run.
  /// So once it has happened, what has come into view since must arrive before it is reported.
  func prepareToReport() { if hasCaughtUp { catchUp() } }

  /// Takes in the pictures that the window is waiting for: the local ones, and a slideshow's.
  func catchUp() {
    awaitLibrary()
    hasCaughtUp = true
    let finished: Bool = awaitPictures(silence: Self.fileSilence, untilAllArrive: false)
    overdue = finished ? overdue.intersection(session.pictures.awaited) : session.pictures.awaited
    isServerOverdue = (isServerOverdue || !finished) && isFetching
  }

  func settle() throws(Failure) {
    let limit: Double = session.simulation.time + Self.longestMotion
    catchUp()
    repeat {
      while isRestless && session.isRunning {
        guard session.simulation.time < limit else {
          throw .unable("settle: the motion never ends")
        }
        advance(by: Self.step)
      }
      guard awaitPictures(silence: Self.longestSilence, untilAllArrive: true) else {
        throw .unable("settle: a picture never arrives")
      }
      session.finishFades()
    } while isRestless && session.isRunning
  }

  /// Whether a clip is playing on a real display.
  private var isWatched: Bool { session.player.isPlaying && session.window.video.isVisible }

  /// Whether a listing, or the beginning of a video, is on its way.
  private var isFetching: Bool {
    session.library.isBusy(orFetching: true) || session.player.isFetching
  }

  private var slideshowAwaitsServer: Bool {
    session.simulation.gallery.isPresenting && !isServerOverdue
  }

  private var isRestless: Bool {
    session.simulation.gallery.isAnimating || session.simulation.gallery.isAwaitingGesture
  }

  private func pause(in silence: inout Silence) {
    if !session.alarm.sleep(atMost: 0.05) {
      silence.lengthen(helpers: HelperSupply.shared.busyProcesses)
    }
    session.readEvents()
  }

  /// Returns false if so many seconds of silence pass.
  private func awaitPictures(silence limit: Double, untilAllArrive: Bool) -> Bool {
    let isPresenting: Bool = session.simulation.gallery.isPresenting
    func matters(_ request: DecodeRequest) -> Bool {
      if case .remote = request.source, !isPresenting {
        untilAllArrive
      } else {
        untilAllArrive || !overdue.contains(request)
      }
    }
    let awaitsServer: Bool = untilAllArrive || slideshowAwaitsServer
    var (silence, answerCount): (Silence, Int) = (Silence(), session.player.answerCount)
    session.requestPictures(for: session.simulation.present)
    while session.isRunning {
      let wasBusy: Bool = session.library.isBusy(orFetching: true)
      if session.receive()
        || exchange(&answerCount, with: session.player.answerCount) != answerCount
      {
        silence = Silence()
      }
      session.requestPictures(for: session.simulation.present)
      let isWaiting: Bool =
        session.pictures.awaited.contains(where: matters) || session.wall.isAwaited
        || session.player.isAwaited || (awaitsServer && (wasBusy || isFetching))
      guard isWaiting else { break }
      guard silence.seconds < limit else { return false }
      pause(in: &silence)
    }
    return true
  }

  /// Draws at 60 frames a second, and on a real display no faster than that.
  private func showFrame(since start: Double) {
    guard showsFrames, session.simulation.time - lastFrame.simulated > 1.5 * Self.step,
      session.showFrame(since: start, uploadBudget: nil)
    else { return }
    if session.window.video.isVisible { session.window.waitForNextFrame(after: lastFrame.real) }
    lastFrame = (session.simulation.time, Uptime.now)
  }
}
