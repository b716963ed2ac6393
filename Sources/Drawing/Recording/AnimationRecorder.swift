import Imaging
import Posix

/// Writes frames to an animated WebP that loops for ever. Nothing is written until `finish`.
///
/// Times are seconds on any clock that doesn't go back. The animation begins at its first frame.
package final class AnimationRecorder {
  /// Browsers stretch a frame of 10 ms or less to 100 ms.
  private static let shortestFrameMilliseconds: Int32 = 11
  /// Seconds. A WebP frame's duration has 24 bits of milliseconds.
  private static let longestRecording: Double = 4 * 3600

  private let animation: WebPAnimation
  private let file: DraftFile
  /// The latest frame, held back until it is known to show for long enough.
  private let held: Bitmap
  private var heldAtMilliseconds: Int32 = 0
  private var span: ClosedRange<Double>?
  private var isFinished: Bool = false

  package convenience init(path: FilePath, size: PixelSize) throws(PictureError) {
    try self.init(path: path, size: size, libraryName: WebPAnimation.libraryName)
  }

  package init(path: FilePath, size: PixelSize, libraryName: String) throws(PictureError) {
    guard path.text.lowercased().hasSuffix(".webp") else {
      throw PictureError("A recording's name must end in .webp")
    }
    animation = try WebPAnimation(size: size, libraryName: libraryName)
    held = try .allocate(size, isOpaque: true)
    file = try DraftFile(for: path)
  }

  /// The frame is copied, and its alpha is ignored. One that follows too closely for a browser to
  /// show them both takes the place of the last.
  package func add(_ frame: Bitmap, at seconds: Double) throws(PictureError) {
    guard frame.size == held.size else {
      throw PictureError("The size can't change during a recording")
    }
    let time: Int32 = try advance(to: seconds)
    if time - heldAtMilliseconds >= Self.shortestFrameMilliseconds {
      try animation.add(held, atMilliseconds: heldAtMilliseconds)
      heldAtMilliseconds = time
    }
    for index in 0..<held.size.pixelCount {
      held.pixels[index] = frame.pixels[index] | 0xFF00_0000
    }
  }

  /// Shows the last frame until `seconds`, and writes the file.
  package func finish(at seconds: Double) throws(PictureError) {
    guard span != nil else { throw PictureError("The recording has no frames") }
    let time: Int32 = try advance(to: seconds)
    isFinished = true
    try animation.add(held, atMilliseconds: heldAtMilliseconds)
    let end: Int32 = max(time, heldAtMilliseconds + Self.shortestFrameMilliseconds)
    try file.publish(animation.finish(atMilliseconds: end))
  }

  /// Returns the milliseconds since the first frame.
  private func advance(to seconds: Double) throws(PictureError) -> Int32 {
    guard !isFinished else { throw PictureError("The recording has ended") }
    guard seconds >= span?.upperBound ?? seconds else {
      throw PictureError("A recording's time can't go back")
    }
    let start: Double = span?.lowerBound ?? seconds
    guard seconds - start <= Self.longestRecording else {
      throw PictureError("The recording is too long")
    }
    span = start...seconds
    return Int32(((seconds - start) * 1000).rounded())
  }
}
