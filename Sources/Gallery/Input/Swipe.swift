import Glibc
import Layout

/// Two fingers on a trackpad, as the drag or the pinch that they would be on the screen.
struct Swipe {
  /// One report of the trackpad.
  struct Step {
    /// Points of scrolling with ctrl that zoom by a factor of e.
    private static let zoomTravel: Double = 200

    private(set) var translation: Point = .zero
    private(set) var scale: Double = 1
    private(set) var twist: Double = 0
    private(set) var isPinch: Bool = true

    /// Nil for an event that moves nothing, or whose figures can't be true.
    init?(_ event: TrackpadEvent) {
      switch event {
      case .scrolled(let distance, zooms: false): (translation, isPinch) = (distance, false)
      case .scrolled(let distance, zooms: true): scale = exp(distance.y / Self.zoomTravel)
      case .pinched(let factor, let angle, let distance):
        (scale, twist, translation) = (factor, angle, distance)
      case .rested, .lifted, .cancelled: return nil
      }
      guard translation.length < 1e8, twist.isFinite, (1e-3...1e3).contains(scale) else {
        return nil
      }
    }
  }

  /// Points that show which way a drag sets off. They are made up for at once, since the driver
  /// has had its own slop.
  private static let slop: Double = 3

  private enum Phase {
    case settingOff, dragging, pinching
  }

  private(set) var momentum: Momentum
  private let origin: Point
  private var phase: Phase = .settingOff

  init(from origin: Point, time: Double) {
    self.origin = origin
    momentum = Momentum(from: origin, time: time)
  }

  /// Pressing or releasing ctrl begins another gesture.
  func admits(_ step: Step) -> Bool { phase == .settingOff || (phase == .pinching) == step.isPinch }

  mutating func take(_ step: Step, time: Double) -> [Gesture] {
    let stroke = Stroke(
      from: momentum.focus, to: momentum.focus + step.translation, scale: step.scale,
      twist: step.twist)
    momentum.add(stroke, time: time)
    guard phase == .settingOff else { return [.moved(stroke)] }
    if step.isPinch {
      phase = .pinching
      return [.pinchBegan(focus: stroke.from), .moved(stroke)]
    }
    guard (stroke.to - origin).length >= Self.slop else { return [] }
    phase = .dragging
    return [
      .dragBegan(origin: origin, direction: stroke.to - origin),
      .moved(Stroke(from: origin, to: stroke.to)),
    ]
  }
}
