import Gallery
import Glibc
import Imaging
import Layout
import Posix

/// Plays a script against a session.
final class ScriptPlayer {
  /// Seconds that the finger of a `tap` stays down.
  private static let tapDuration: Double = 0.05
  /// The fingers of the timed gestures. They keep clear of the ids that scripts choose.
  private static let firstFinger: Int = 1 << 40

  private let session: Session
  private let clock: ScriptClock
  private var events: EventWriter

  init(session: Session) {
    self.session = session
    clock = ScriptClock(session: session)
    events = EventWriter(session: session)
  }

  func play(_ script: ScriptReader) throws(Failure) {
    // Milliseconds. With nobody looking, only a signal to quit needs noticing.
    let interval: Int32 = session.window.video.isVisible ? 50 : 1000
    while session.isRunning, let line = try script.nextLine(every: interval, idle: keepWindowAlive)
    {
      do {
        session.readEvents()
        clock.awaitLibrary()
        if let command = try ScriptCommand.parse(line) { try run(command) }
        session.player.paySound(beyond: 0)
        session.desktop.follow(session.simulation.present, in: session.window)
      } catch {
        throw error.at(line: script.lineNumber, of: script.name)
      }
    }
    try stopRecording()
  }

  private func stopRecording() throws(Failure) {
    defer { clock.recording = nil }
    try clock.recording?.finish()
  }

  private func run(_ command: ScriptCommand) throws(Failure) {
    switch command {
    case .finger(let phase, let id, let point): events.finger(phase, id: id, at: point)
    case .tap(let point): stroke([(point, point)], seconds: Self.tapDuration)
    case .drag(let start, let end, let seconds): stroke([(start, end)], seconds: seconds)
    case .pinch(let center, let fromGap, let toGap, let seconds):
      let sides: [Point] = [Point(x: -0.5, y: 0), Point(x: 0.5, y: 0)]
      stroke(sides.map { (center + $0 * fromGap, center + $0 * toGap) }, seconds: seconds)
    case .mouse(let phase, let point, let modifier):
      events.mouse(phase, at: point, modifier: modifier)
    case .click(let button, let point): events.click(button, at: point)
    case .swipe(let point, let distance, let seconds):
      touchTrackpad(at: point, seconds: seconds) { .scrolled(by: distance * $0, zooms: false) }
    case .magnify(let point, let factor, let seconds):
      touchTrackpad(at: point, seconds: seconds) {
        .pinched(scale: pow(factor, $0), twist: 0, by: .zero)
      }
    case .wheel(let notches, let control): events.wheel(notches, control: control)
    case .key(let chord):
      clock.awaitOpenPictureSize()
      events.key(chord)
    case .command(let command):
      clock.awaitOpenPictureSize()
      session.handle(.command(command))
    case .type(let text): events.type(text)
    case .drop(let path): events.drop(path)
    case .blur: events.loseFocus()
    case .resize(let size):
      session.window.resize(to: size)
      session.readEvents()
      session.followWindow()
    case .wait(let seconds):
      clock.catchUp()
      clock.advance(by: seconds)
      clock.catchUp()
    case .seek(let seconds):
      clock.catchUp()
      guard session.simulation.gallery.cue != nil else {
        throw .unable("seek: no video or live photo is open")
      }
      session.handle(.seek(seconds))
      clock.catchUp()
      session.finishFades()
    case .clock(let time): session.setClock(to: time)
    case .settle: try clock.settle()
    case .shot(let path):
      if session.player.isAwaited { clock.catchUp() }
      try saveShot(to: path)
    case .record(let path):
      try stopRecording()
      clock.recording = try Recording(to: path, session: session)
    case .stop: try stopRecording()
    case .state:
      clock.prepareToReport()
      try Console.print(StateLine(session: session).text)
    }
  }

  /// Puts a finger on each path, moves them all at a constant speed, and lifts them.
  private func stroke(_ paths: [(start: Point, end: Point)], seconds: Double) {
    func send(_ phase: ScriptCommand.Phase, at fraction: Double) {
      for (finger, path) in paths.enumerated()
      where phase != .move || path.start != path.end {
        let point: Point = path.start + (path.end - path.start) * fraction
        events.finger(phase, id: Self.firstFinger + finger, at: point)
      }
    }
    clock.catchUp()
    send(.down, at: 0)
    let steps: Int = Self.stepCount(in: seconds)
    for step in 1...steps {
      clock.advance(by: seconds / Double(steps))
      send(.move, at: Double(step) / Double(steps))
    }
    send(.up, at: 1)
  }

  /// `event` makes one step's report from its share of the whole.
  private func touchTrackpad(at point: Point, seconds: Double, event: (Double) -> TrackpadEvent) {
    clock.catchUp()
    let steps: Int = Self.stepCount(in: seconds)
    for _ in 1...steps {
      clock.advance(by: seconds / Double(steps))
      session.handle(.trackpad(event(1 / Double(steps)), at: point))
    }
    session.handle(.trackpad(.lifted, at: point))
  }

  private static func stepCount(in seconds: Double) -> Int {
    max(1, Int((seconds / ScriptClock.step).rounded()))
  }

  private func saveShot(to path: FilePath) throws(Failure) {
    let pixels: Bitmap = try session.screenshot()
    do {
      try pixels.writePNG(to: path)
    } catch {
      throw .unwritable(path, error)
    }
  }

  /// Between the lines of a slow script, a real window still has to answer and to fill up.
  private func keepWindowAlive() -> Bool {
    session.readEvents()
    if session.window.video.isVisible {
      session.receive()
      session.finishFades()
      session.showFrame(since: Uptime.now, uploadBudget: nil)
    }
    return session.isRunning
  }
}
