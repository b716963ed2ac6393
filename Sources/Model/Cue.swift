import Layout

/// What the gallery wants of the open video or live photo. The player keeps the time.
package struct Cue: Equatable {
  package let id: AssetID
  /// In seconds. The player goes there when `jumpCount` changes.
  package var position: Double = 0
  package var jumpCount: Int = 0
  package var isPlaying: Bool = false
  /// False while a live photo shows its still.
  package var isShown: Bool = false
  /// While a finger is on the bar, a frame near the position is better than a wait.
  package var isScrubbing: Bool = false
  package var isMuted: Bool = false
  /// The pixels of the screen that the picture is fitted inside.
  package var box: Size = .zero

  package init(id: AssetID) { self.id = id }
}

/// How far the player has come. Times are in seconds.
package struct ClipProgress: Equatable {
  package let id: AssetID
  /// Of the cue that it follows from.
  package let jumpCount: Int
  package var position: Double
  /// Nil until the clip has been opened. It shrinks for one that turns out to be cut short.
  package var duration: Double?
  /// Why it can't go on.
  package var failure: String?

  package init(
    id: AssetID, jumpCount: Int = 0, position: Double, duration: Double?, failure: String? = nil
  ) {
    self.jumpCount = jumpCount
    self.id = id
    self.position = position
    self.duration = duration
    self.failure = failure
  }
}
