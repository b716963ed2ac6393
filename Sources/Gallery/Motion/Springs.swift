import Animation

/// The interface's own springs. Those of the transitions are in `TransitionStyle`.
extension Timing {
  /// Cells finding new places, and zoom.
  static let reflow: Timing = .spring(Spring(response: 0.34, dampingFraction: 1))
  /// Scrolling by wheel and keys.
  static let glide: Timing = .spring(Spring(angularFrequency: 24, dampingFraction: 1))
  /// The return from past an edge.
  static let bounce: Timing = .spring(Spring(angularFrequency: 11, dampingFraction: 1))
  static let paging: Timing = .spring(Spring(angularFrequency: 30, dampingFraction: 1))
  static let dissolve: Timing = .curve(.easeInOut, duration: 0.24)
  static let fade: Timing = .curve(.easeOut, duration: 0.18)
}

extension Comparable {
  func clamped(to range: ClosedRange<Self>) -> Self {
    min(max(self, range.lowerBound), range.upperBound)
  }
}
