import Animation
import Model

/// Pictures of the grid as it was, which fade out over the grid as it is. They hide a change that
/// cells couldn't make without crossing one another.
struct Dissolves {
  /// More would cost a frame's time, and the faintest can't be seen.
  private static let limit: Int = 2

  struct Dissolve {
    let drawables: [Drawable]
    /// The grid's offset just after the change, so that the old picture scrolls with the new.
    var scrollOffset: Double
    var opacity: Animated<Double> = Animated(1)
  }

  /// The newest, which lies lowest, is first.
  private(set) var all: [Dissolve] = []

  mutating func add(_ drawables: [Drawable], scrollOffset: Double) {
    var dissolve = Dissolve(drawables: drawables, scrollOffset: scrollOffset)
    dissolve.opacity.animate(to: 0, with: .dissolve)
    // A state that lasted no time was never seen, and the picture of the one before it stands.
    if all.first?.opacity.value == 1 {
      all[0].scrollOffset = scrollOffset
      return
    }
    all = [dissolve] + all.prefix(Self.limit - 1)
  }

  mutating func advance(by seconds: Double) {
    for place in all.indices { all[place].opacity.advance(by: seconds) }
    all.removeAll { $0.opacity.isSettled }
  }

  var pictures: [AssetID] { all.flatMap(\.drawables.pictures) }

  var bands: [WallBand] {
    all.flatMap(\.drawables).compactMap { if case .band(let band, _) = $0 { band } else { nil } }
  }
}
