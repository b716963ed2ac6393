import Imaging

/// An animated picture that is playing. It holds two frames at most: this one and the next.
struct Playback {
  /// Seconds by which a time may miss a frame's start through rounding.
  static let allowance: Double = 1e-6

  private let delays: [Double]
  private let playCount: Int?
  /// Frames are counted on through the loops.
  private var position: Int = 0
  /// When the frame at `position` began.
  private var since: Double
  private var upcoming: (number: Int, bitmap: Bitmap)?
  private var shownNumber: Int = 0
  private var hasFailed: Bool = false
  /// Nil until the first change, since the still picture is the first frame.
  private(set) var bitmap: Bitmap?
  /// The frame being decoded. It stands until it arrives, so that a decoder slower than the
  /// animation drops frames instead of never finishing one.
  private(set) var wantedNumber: Int? = 1

  init(info: PictureInfo, start: Double) {
    delays = info.frameDelays
    playCount = info.playCount
    since = start
  }

  /// True when the frame that should be showing hasn't arrived.
  var isLate: Bool { shownNumber != number && !hasFailed }

  /// When the next frame is due.
  var deadline: Double? { hasEnded ? nil : since + delays[number] }

  mutating func advance(to time: Double) {
    let loop: Double = delays.reduce(0, +)
    if playCount == nil { since += ((time - since) / loop).rounded(.towardZero) * loop }
    while let due = deadline, time + Self.allowance >= due {
      since = due
      position += 1
    }
    if isLate, let next = upcoming {
      (shownNumber, bitmap, upcoming) = (next.number, next.bitmap, nil)
    }
    wantedNumber = wantedNumber ?? missingNumber
  }

  /// A nil bitmap is a frame that failed, which stops the animation where it is.
  mutating func store(_ frame: Bitmap?, number arrived: Int) {
    if let frame {
      if isLate { (shownNumber, bitmap) = (arrived, frame) } else { upcoming = (arrived, frame) }
    }
    hasFailed = frame == nil
    wantedNumber = missingNumber
  }

  private var number: Int { position % delays.count }

  private var missingNumber: Int? {
    if isLate { return number }
    return upcoming == nil && !hasEnded ? (position + 1) % delays.count : nil
  }

  private var hasEnded: Bool {
    hasFailed || playCount.map { position + 1 >= $0 * delays.count } ?? false
  }
}
