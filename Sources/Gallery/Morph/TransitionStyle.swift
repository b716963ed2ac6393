import Animation

/// The name of a way to get from the grid to the viewer and back.
package enum Transition: String, CaseIterable, Sendable {
  case fluid, snapshot, pop, expand, matched
}

/// What sets one transition apart. It is only data: the same morph plays them all.
struct TransitionStyle {
  enum Origin: Equatable {
    /// The picture itself leaves its cell, which stays empty until it is back.
    case cell
    /// A copy starts at a fraction of its final size, centred on the cell, and returns to the cell.
    case scaledOnCell(Double)
    /// It grows from nothing at the window's centre, and shrinks back there.
    case windowCenter
  }

  enum DismissRule {
    /// A vertical drag shrinks the picture, and closes it if the projected motion goes far enough.
    case projected
    /// Any drag offsets the picture, and closes it from this many points up or down.
    case distance(Double)
  }

  enum Content {
    /// The picture under floating controls. A tap beside it closes it.
    case pictureWithControls
    /// The picture alone. Any tap closes it.
    case barePicture
    /// A page that fills the window, with the picture, its text and a close button.
    case page
  }

  var opening: Timing
  var closing: Timing
  var origin: Origin = .cell
  var content: Content
  var dismissRule: DismissRule = .projected
  /// Points between the fitted picture and the window's edge.
  var padding: Double = 0

  /// For a picture that a finger lets go of, which a timed curve would carry stiffly.
  var settling: Timing { if case .spring = closing { closing } else { Self.fluid.closing } }

  static let fluid: TransitionStyle = TransitionStyle(
    opening: .spring(Spring(response: 0.36, dampingFraction: 0.86)),
    closing: .spring(Spring(response: 0.34, dampingFraction: 0.88)), content: .pictureWithControls)
}

extension TransitionStyle {
  init(_ transition: Transition) {
    switch transition {
    case .fluid: self = .fluid
    case .snapshot:
      self.init(
        opening: Self.uiKitSpring(duration: 0.5, dampingRatio: 0.8, initialVelocity: 0.6),
        closing: .curve(.easeInOut, duration: 0.5), origin: .scaledOnCell(0.1),
        content: .barePicture)
    case .pop:
      let spring: Timing = Self.uiKitSpring(duration: 0.8, dampingRatio: 0.5, initialVelocity: 0.2)
      self.init(opening: spring, closing: spring, content: .page)
    case .expand:
      let curve: Timing = .curve(.easeInOut, duration: 0.8)
      self.init(opening: curve, closing: curve, origin: .windowCenter, content: .page)
    case .matched:
      let spring: Timing = .spring(Spring(response: 0.36, dampingFraction: 0.48))
      self.init(
        opening: spring, closing: spring, content: .barePicture, dismissRule: .distance(200),
        padding: 16)
    }
  }

  private static func uiKitSpring(duration: Double, dampingRatio: Double, initialVelocity: Double)
    -> Timing
  {
    .spring(
      Spring(duration: duration, dampingRatio: dampingRatio, initialVelocity: initialVelocity),
      initialVelocity: initialVelocity)
  }
}
