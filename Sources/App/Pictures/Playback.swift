import Media

/// An animated picture that is playing. It holds two frames at most: this one and the next.
struct Playback {
  /// Seconds by which a time may miss a frame's start through rounding.
  private static let allowance: Double = 1e-6

  private let delays: [Double]
  private let playCount: Int?
  /// Frames are counted on through the loops.
  private var position: Int = 0
  /// When the frame at `position` began.
  private var since: Double
  private var upcoming: (number: Int, bitmap: Bitmap)?
  private var shownNumber: Int = 0
  /// Nil until the first change, since the still picture is the first frame.
  private(set) var bitmap: Bitmap?
  private var hasFailed: Bool = false

  init(info: PictureInfo, start: Double) {
    delays = info.frameDelays
    playCount = info.playCount
    since = start
  }

  /// True when the frame that should be showing hasn't arrived.
  var isLate: Bool { shownNumber != number && !hasFailed }

  /// The frame to decode next, if any.
  var wantedNumber: Int? {
    if hasFailed { return nil }
    if isLate { return number }
    return upcoming == nil && !hasEnded ? (position + 1) % delays.count : nil
  }

  /// When the next frame is due.
  var deadline: Double? { hasEnded || isLate ? nil : since + delays[number] }

  /// Returns whether the picture changed. While a frame is late the animation waits for it, so a
  /// slow decoder slows it down and never starves it.
  mutating func advance(to time: Double) -> Bool {
    guard let due: Double = deadline, time + Self.allowance >= due else { return false }
    let loop: Double = delays.reduce(0, +)
    let loops: Int = playCount == nil ? Int((time - since) / loop) : 0
    since += Double(loops) * loop
    while !hasEnded && time + Self.allowance >= since + delays[number] {
      since += delays[number]
      position += 1
    }
    guard let next: (number: Int, bitmap: Bitmap) = upcoming else { return false }
    upcoming = nil
    (shownNumber, bitmap) = next
    return true
  }

  /// A nil bitmap is a frame that failed, which stops the animation where it is.
  mutating func store(_ frame: Bitmap?, number arrived: Int) {
    guard let frame: Bitmap else {
      hasFailed = true
      return
    }
    if isLate { (shownNumber, bitmap) = (arrived, frame) } else { upcoming = (arrived, frame) }
  }

  private var number: Int { position % delays.count }

  private var hasEnded: Bool {
    hasFailed || playCount.map { position + 1 >= $0 * delays.count } ?? false
  }
}
