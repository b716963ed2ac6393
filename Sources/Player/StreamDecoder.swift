import CPlayer
import Imaging

/// The frames of a container's pictures, or of its sound, in order. Damaged ones are left out.
final class StreamDecoder {
  /// Microseconds by which a seek that has gone too far first tries earlier.
  private static let firstRetreat: Int = 500_000
  /// Microseconds by which a frame may come after the stated end.
  private static let overrun: Int = 1_000_000
  /// Failures in a row after which a decoder that has had all its packets counts as empty.
  private static let drainingLimit: Int = 64

  private(set) var container: Container
  private var stream: Container.Stream
  private var context: UnsafeMutablePointer<AVCodecContext>?

  /// Packets are passed over until a key frame from this time on.
  private var awaitedKey: Int?
  /// Where the last frame claims to end, for the next one if that has no time.
  private var lastEnd: Int = 0
  private var isAtStart: Bool = true

  init(_ container: Container, stream: Container.Stream, threadCount: Int) throws(PictureError) {
    (self.container, self.stream) = (container, stream)
    let codec: UnsafePointer<AVCodec>? = avcodec_find_decoder(
      stream.pointee.codecpar.pointee.codec_id)
    context = avcodec_alloc_context3(codec)
    guard avcodec_parameters_to_context(context, stream.pointee.codecpar) >= 0 else {
      throw .damaged
    }
    context?.pointee.pkt_timebase = stream.pointee.time_base
    context?.pointee.thread_count = Int32(threadCount)
    context?.pointee.max_pixels = Int64(Limits.bitmapPixelCount)
    guard codec != nil, avcodec_open2(context, codec, nil) == 0 else { throw container.fault }
    container.readOnly(stream)
  }

  deinit { avcodec_free_context(&context) }

  /// Leaves out the frames that no other depends on.
  func setSkips(_ skips: Bool) {
    context?.pointee.skip_frame = skips ? AVDISCARD_NONREF : AVDISCARD_DEFAULT
  }

  /// Nil at the end.
  func next() -> Frame? {
    let frame = Frame()
    var failureCount = 0
    while failureCount < Self.drainingLimit {
      switch avcodec_receive_frame(context, frame.pointer) {
      case 0: return timed(tagged(frame))
      case FV_END_OF_FILE: return nil
      default: if sendPacket() == nil { failureCount += 1 }
      }
    }
    return nil
  }

  /// The first frame, without the ones after it that a decoder usually takes in first.
  func firstFrameAlone() -> Frame? {
    guard container.hasWholePackets, let packet = sendPacket() else { return next() }
    // With an edit list, the first packets may only lead up to the first that shows.
    if packet.flags & (AV_PKT_FLAG_KEY | AV_PKT_FLAG_DISCARD) == AV_PKT_FLAG_KEY,
      container.time(of: packet.stamp, in: stream) ?? 0 <= 0
    {
      avcodec_send_packet(context, nil)
    }
    return next() ?? frame(atOrBefore: 0)
  }

  /// A frame from which decoding can go on, and which isn't after `time` unless all are.
  func frame(atOrBefore time: Int) -> Frame? {
    var retreat: Int = container.misdatesAfterSeeking ? Self.firstRetreat : 0
    // Indexes lie, files end early, and some frames come before the key frame that they follow.
    while time - retreat > 0 {
      restart(awaiting: .min)
      guard container.seek(to: time - retreat) else { break }
      if let found = next(), found.start <= time { return found }
      retreat = max(Self.firstRetreat, 2 * retreat)
    }
    if !isAtStart {
      // Only opening it afresh is sure to give the very start, in every container.
      guard let fresh = try? Container(container.file),
        stream.pointee.index < fresh.context.pointee.nb_streams,
        let same = fresh.context.pointee.streams[Int(stream.pointee.index)]
      else { return nil }
      (container, stream) = (fresh, same)
      container.readOnly(stream)
      restart(awaiting: nil)
    }
    return next()
  }

  /// The first key frame from `time` on, without decoding any before it.
  func keyFrame(from time: Int) -> Frame? {
    restart(awaiting: time)
    return next()
  }

  private func restart(awaiting key: Int?) {
    avcodec_flush_buffers(context)
    (awaitedKey, lastEnd, isAtStart) = (key, 0, false)
  }

  /// Nil at the end, of which the decoder is then told.
  private func sendPacket() -> Packet? {
    isAtStart = false
    while let packet = container.nextPacket() {
      guard packet.isOf(stream) else { continue }
      if let awaitedKey,
        packet.flags & AV_PKT_FLAG_KEY == 0
          || container.time(of: packet.stamp, in: stream) ?? .max < awaitedKey
      {
        continue
      }
      awaitedKey = nil
      avcodec_send_packet(context, packet.pointer)
      return packet
    }
    avcodec_send_packet(context, nil)
    return nil
  }

  /// What the frame doesn't say of its colours, the container may.
  private func tagged(_ frame: Frame) -> Frame {
    let (own, stated) = (frame.pointer, stream.pointee.codecpar.pointee)
    if own.pointee.colorspace == AVCOL_SPC_UNSPECIFIED {
      own.pointee.colorspace = stated.color_space
    }
    if own.pointee.color_primaries == AVCOL_PRI_UNSPECIFIED {
      own.pointee.color_primaries = stated.color_primaries
    }
    if own.pointee.color_trc == AVCOL_TRC_UNSPECIFIED { own.pointee.color_trc = stated.color_trc }
    return frame
  }

  private func timed(_ frame: Frame) -> Frame {
    // One damaged stamp, far ahead, would hold up all the frames after it.
    let latest: Int = (container.info.duration ?? 0) + Self.overrun
    frame.start =
      container.time(of: frame.pointer.pointee.best_effort_timestamp, in: stream).flatMap {
        $0 <= latest ? $0 : nil
      } ?? lastEnd
    frame.length = container.length(of: fv_frame_duration(frame.pointer), in: stream)
    lastEnd = min(frame.start + frame.length, Limits.clipMicroseconds)
    return frame
  }
}
