/// Resistance past an edge: the further the pull, the less of it shows.
///
///     let overscroll = RubberBand(length: viewportHeight).shown(forPull: 120)
public struct RubberBand: Hashable, Sendable {
  /// What is shown approaches this, and never reaches it.
  public let length: Double
  /// The share of a very small pull that shows.
  public let coefficient: Double

  public init(length: Double, coefficient: Double = 0.55) {
    precondition(
      length > 0 && coefficient > 0, "A rubber band needs a positive length and coefficient")
    self.length = length
    self.coefficient = coefficient
  }

  /// The signed distance shown for a signed pull.
  public func shown(forPull pull: Double) -> Double {
    coefficient * length * pull / (length + coefficient * abs(pull))
  }

  /// The pull that shows `shown`, for catching a band in mid-return.
  public func pull(forShown shown: Double) -> Double {
    length * shown / (coefficient * max(length - abs(shown), length * 1e-6))
  }

  /// How much of a little more pull shows. Multiply a finger's velocity by it on release.
  public func slope(atPull pull: Double) -> Double {
    let give: Double = length / (length + coefficient * abs(pull))
    return coefficient * give * give
  }
}
