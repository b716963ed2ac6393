import Posix

/// What the player's helper is asked about a video, or about the clip in a motion photo. It keeps
/// its place in the clip, but each request says all that a new helper would need.
package enum ClipRequest: Equatable, Sendable {
  /// Its `PictureInfo`, with its date as the one record if it has one.
  case describe
  /// A bitmap, with its `FrameSpan` as the one record.
  case frame(FrameOrder)
  /// Samples of `Sound`, as the one record. There are fewer at its end.
  case sound(Range<Int>)
  case close

  func write(to writer: inout ByteWriter) {
    switch self {
    case .describe: writer.put(0)
    case .frame(let order):
      writer.put(1, order.time, order.haste.rawValue, order.fit.box.width, order.fit.box.height)
      writer.put(order.fit.isForGPU ? 1 : 0)
    case .sound(let samples): writer.put(2, samples.lowerBound, samples.count)
    case .close: writer.put(3)
    }
  }

  init(from reader: inout ByteReader) throws(ByteReader.Malformed) {
    switch try reader.number(in: 0...3) {
    case 0: self = .describe
    case 1:
      self = .frame(
        FrameOrder(
          time: try reader.number(in: 0...Limits.clipMicroseconds),
          haste: try reader.choice(of: FrameOrder.Haste.allCases),
          fit: FrameFit(
            box: PixelSize(width: try reader.number(), height: try reader.number()),
            isForGPU: try reader.flag())))
    case 2:
      let first: Int = try reader.number(in: 0...Limits.clipMicroseconds)
      self = .sound(first..<first + (try reader.number(in: 0...Sound.requestLimit)))
    default: self = .close
    }
  }
}

/// The one form in which sound leaves a helper: each sample is 16 native bits for the left, and 16
/// for the right.
package enum Sound {
  /// Samples a second.
  package static let rate: Int = 48_000
  package static let bytesPerSample: Int = 4
  /// Samples in one request.
  package static let requestLimit: Int = 5 * rate
}

/// How a video's frames are to be drawn.
package struct FrameFit: Equatable, Sendable {
  /// In pixels.
  package var box: PixelSize
  /// A GPU takes planes, and shrinks to half for nothing.
  package var isForGPU: Bool

  package init(box: PixelSize, isForGPU: Bool) {
    self.box = box
    self.isForGPU = isForGPU
  }

  package func size(for info: PictureInfo) throws(PictureError) -> PixelSize {
    let fitted: PixelSize = try RenderOrder.fitted(box).plan(for: info).whole
    let staysWhole: Bool =
      isForGPU && info.size.width <= 2 * fitted.width
      && info.size.pixelCount <= Limits.bitmapPixelCount
    return staysWhole ? info.size : fitted
  }
}

package struct FrameOrder: Equatable, Sendable {
  /// How to get to the time. But for `keyFrame`, a helper that finds it far answers with the frame
  /// that it has reached, and goes on from there when it is asked again.
  package enum Haste: Int, CaseIterable, Sendable {
    /// The very frame that shows then, wherever that is.
    case exact
    /// On from the last frame.
    case onward
    /// The same, leaving out the frames that no other needs.
    case skipping
    /// The first key frame from then on, leaving out all before it.
    case keyFrame
  }

  /// In microseconds from the clip's start.
  package var time: Int
  package var haste: Haste
  package var fit: FrameFit

  package init(time: Int, haste: Haste, fit: FrameFit) {
    self.time = time
    self.haste = haste
    self.fit = fit
  }
}

/// When a frame shows, in microseconds.
package struct FrameSpan: Equatable, Sendable {
  package var start: Int
  package var end: Int
  /// The last frame stays for as long as there is sound, and ends where the clip does.
  package var isLast: Bool

  package init(start: Int, end: Int, isLast: Bool = false) {
    self.start = min(max(0, start), Limits.clipMicroseconds - 1)
    self.end = min(max(self.start + 1, end), Limits.clipMicroseconds)
    self.isLast = isLast
  }

  package init?(record: [UInt8]?) {
    var reader = ByteReader(record ?? [])
    guard let start = try? reader.number(), let end = try? reader.number(),
      let isLast = try? reader.flag()
    else { return nil }
    self.init(start: start, end: end, isLast: isLast)
  }

  package var record: [UInt8] {
    var writer = ByteWriter()
    writer.put(start, end, isLast ? 1 : 0)
    return writer.bytes
  }

  package func covers(_ time: Int) -> Bool { start <= time && (time < end || isLast) }
}
