import Glibc
import Imaging
import Posix

/// Finds the picture for a time. Only timestamps count, since frame rates vary and lie. It stays one
/// frame ahead, which tells it when the current one ends.
final class FrameReader {
  /// Seconds of decoding after which it answers with what it has.
  private static let effortSeconds: Double = 0.05
  /// Microseconds ahead within which decoding on is likely to beat a seek.
  private static let nearby: Int = 1_000_000
  private static let threadCount: Int = min(max(sysconf(Int32(_SC_NPROCESSORS_ONLN)), 1), 6)

  private let decoder: StreamDecoder
  private let converter: FrameConverter
  private var current: Frame?
  private var upcoming: Frame?
  /// The times for which the last seek is still the best: from where it began to where it was bound.
  private var sought: ClosedRange<Int>?
  /// Whether frames have been left out since then.
  private var hasSkipped: Bool = false
  private var measuredEnd: Int?

  init(_ container: Container) throws(PictureError) {
    decoder = try StreamDecoder(container, stream: container.video, threadCount: Self.threadCount)
    converter = FrameConverter(orientation: container.orientation)
  }

  var container: Container { decoder.container }

  func read(_ order: FrameOrder) throws(PictureError) -> (bitmap: Bitmap, span: FrameSpan) {
    let deadline: Double = Uptime.now + Self.effortSeconds
    let size: PixelSize = try order.fit.size(for: container.info)
    func answer(_ frame: Frame, _ span: FrameSpan) throws(PictureError) -> (Bitmap, FrameSpan) {
      (try converter.bitmap(of: frame, size: size, allowsPlanes: order.fit.isForGPU), span)
    }
    decoder.setSkips(order.haste == .skipping)
    if needsSeek(for: order) { seek(to: order.time) }
    if order.haste == .skipping || order.haste == .keyFrame { hasSkipped = true }
    if order.haste == .keyFrame, let last = current, upcoming != nil {
      current = decoder.keyFrame(from: order.time)
      upcoming = decoder.next()
      // With none to come, the last picture has to do until the end.
      guard current != nil else {
        return try answer(
          last, FrameSpan(start: last.start, end: max(order.time + 1, container.info.duration ?? 0))
        )
      }
    }
    while let next = upcoming, next.start <= order.time {
      (current, upcoming) = (next, decoder.next())
      if Uptime.now > deadline { break }
    }
    guard let current else { throw container.fault }
    // The first picture shows from the start, even if the sound begins before it.
    let start: Int = order.haste == .keyFrame ? current.start : min(current.start, order.time)
    let end: Int = upcoming?.start ?? endOfClip(after: current)
    return try answer(current, FrameSpan(start: start, end: end, isLast: upcoming == nil))
  }

  /// Pictures that end early may have been cut short, or be outlasted by the sound.
  private func endOfClip(after last: Frame) -> Int {
    let (end, stated) = (last.start + last.length, container.info.duration ?? 0)
    guard end < stated - Self.nearby else { return stated }
    measuredEnd = measuredEnd ?? (try? Container(container.file))?.measureEnd(from: last.start)
    return max(end, measuredEnd ?? 0)
  }

  private func needsSeek(for order: FrameOrder) -> Bool {
    guard let current, order.time >= current.start else { return true }
    guard order.haste == .exact else { return false }
    let isFar: Bool = upcoming.map { order.time - $0.start > Self.nearby } ?? false
    return hasSkipped || (isFar && sought?.contains(order.time) != true)
  }

  private func seek(to time: Int) {
    current = decoder.frame(atOrBefore: time)
    upcoming = decoder.next()
    (sought, hasSkipped) = (min(time, current?.start ?? time)...time + Self.nearby, false)
  }
}
