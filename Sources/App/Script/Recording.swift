import Drawing
import Imaging
import Posix

/// The window's frames on their way into an animation, between a script's `record` and `stop`.
final class Recording {
  /// Seconds between frames.
  static let interval: Double = 1.0 / 30

  private let session: Session
  private let path: FilePath
  private let recorder: AnimationRecorder
  private var lastFrameTime: Double = -.infinity
  /// The first fault, which waits here for a command that can report it.
  private var fault: PictureError?

  init(to path: FilePath, session: Session) throws(Failure) {
    self.session = session
    self.path = path
    let size: PixelSize = try session.screenshot().size
    do {
      recorder = try AnimationRecorder(path: path, size: size)
    } catch {
      throw .unwritable(path, error)
    }
    captureIfDue()
  }

  var isDue: Bool { session.simulation.time - lastFrameTime > Self.interval - 1e-6 }

  func captureIfDue() {
    let now: Double = session.simulation.time
    guard fault == nil, isDue,
      let frame = try? session.screenshot()
    else { return }
    lastFrameTime = now
    do { try recorder.add(frame, at: now) } catch { fault = error }
  }

  func finish() throws(Failure) {
    do throws(PictureError) {
      if let fault { throw fault }
      try recorder.finish(at: session.simulation.time)
    } catch {
      throw .unwritable(path, error)
    }
  }
}

extension Session {
  /// Draws the present, and reads it back from the renderer.
  func screenshot() throws(Failure) -> Bitmap {
    draw(simulation.present.scene)
    defer { window.painter.present() }
    guard let pixels = window.painter.readPixels() else {
      throw .unable("can't read the window's pixels: \(sdlError)")
    }
    return pixels
  }
}

extension Failure {
  static func unwritable(_ path: FilePath, _ error: PictureError) -> Failure {
    .unable("can't write \(path.text): \(error.reason)")
  }
}
