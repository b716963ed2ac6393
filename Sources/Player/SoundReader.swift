import CPlayer
import Imaging

/// A clip's sound as `Sound`, with each sample at its own time: gaps are silence.
final class SoundReader {
  private struct Piece {
    var start: Int
    var bytes: [UInt8]

    var end: Int { start + bytes.count / Sound.bytesPerSample }
  }

  /// Microseconds that a decoder needs to settle after a seek.
  private static let runUp: Int = 100_000
  /// Samples by which a timestamp may be out before it is believed. Matroska's are in milliseconds.
  private static let slack: Int = Sound.rate / 50

  private let decoder: StreamDecoder
  private var resampler: OpaquePointer?
  /// The latest. Nil at the end.
  private var piece: Piece?
  /// The sample after the last that was asked for.
  private var cursor: Int?

  init(_ container: Container) throws(PictureError) {
    guard let stream = container.audio else { throw .noSuchPart }
    decoder = try StreamDecoder(container, stream: stream, threadCount: 1)
  }

  deinit { swr_free(&resampler) }

  func read(_ samples: Range<Int>) -> [UInt8] {
    if samples.lowerBound != cursor {
      swr_free(&resampler)
      piece = nil
      take(decoder.frame(atOrBefore: samples.lowerBound * 1000 / (Sound.rate / 1000) - Self.runUp))
    }
    cursor = samples.upperBound
    var bytes = [UInt8](repeating: 0, count: samples.count * Sound.bytesPerSample)
    var reached: Int = samples.lowerBound
    while let current = piece {
      let shared: Range<Int> = (current.start..<current.end).clamped(to: samples)
      if !shared.isEmpty {
        let (from, to) = (
          (shared.lowerBound - current.start) * Sound.bytesPerSample,
          (shared.lowerBound - samples.lowerBound) * Sound.bytesPerSample
        )
        let count: Int = shared.count * Sound.bytesPerSample
        bytes[to..<to + count] = current.bytes[from..<from + count]
      }
      if current.end >= samples.upperBound { return bytes }
      reached = max(reached, current.end)
      take(decoder.next())
    }
    return Array(bytes.prefix((reached - samples.lowerBound) * Sound.bytesPerSample))
  }

  private func take(_ frame: Frame?) {
    guard let frame else {
      piece = nil
      return
    }
    let stated: Int = frame.start * (Sound.rate / 1000) / 1000
    let follows: Int? = piece.map(\.end).flatMap { abs($0 - stated) <= Self.slack ? $0 : nil }
    piece = Piece(start: follows ?? stated, bytes: resample(frame))
  }

  /// Empty for a frame that makes no sense.
  private func resample(_ frame: Frame) -> [UInt8] {
    if frame.pointer.pointee.ch_layout.order == AV_CHANNEL_ORDER_UNSPEC {
      av_channel_layout_default(
        &frame.pointer.pointee.ch_layout, frame.pointer.pointee.ch_layout.nb_channels)
    }
    // The second try is for a stream whose channels or rate have changed.
    for _ in 0..<2 {
      let result = Frame()
      av_channel_layout_default(&result.pointer.pointee.ch_layout, 2)
      (result.pointer.pointee.sample_rate, result.pointer.pointee.format) = (
        Int32(Sound.rate), AV_SAMPLE_FMT_S16.rawValue
      )
      resampler = resampler ?? swr_alloc()
      if swr_convert_frame(resampler, result.pointer, frame.pointer) == 0 {
        let count: Int = Int(result.pointer.pointee.nb_samples) * Sound.bytesPerSample
        return withExtendedLifetime((result, frame)) {
          Array(UnsafeBufferPointer(start: result.planes[0], count: count))
        }
      }
      swr_free(&resampler)
    }
    return []
  }
}
