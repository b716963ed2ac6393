import Glibc
import Layout

/// Turns pointer events into one gesture at a time. Only the first two fingers count.
struct GestureRecognizer {
  /// Points that a finger may wander and still tap.
  static let slop: Double = 10
  /// Seconds from a tap's lift to the next finger down.
  static let doubleTapInterval: Double = 0.3
  private static let doubleTapDistance: Double = 40
  /// Points within which a touch is on the same spot as the last.
  private static let sameSpotDistance: Double = 24
  /// Points between two fingers below which their spread and angle are noise.
  private static let smallestGap: Double = 8
  /// Not every display reports a cancelled touch. A finger that has been silent for this many
  /// seconds when another lands is taken to be gone.
  private static let lostAfter: Double = 2
  /// Seconds after a tap in which a click on the same spot is the tap's synthetic twin.
  private static let echoInterval: Double = 0.05

  private struct Contact {
    var pointer: Pointer
    var position: Point
  }

  private enum Phase {
    case pressing(origin: Point, isSecond: Bool)
    /// `lag` is what the slop held back. It is paid out as the finger goes on, so that the grabbed
    /// point gets back under the finger with no jump.
    case dragging(lag: Point)
    case pinching
  }

  private var contacts: [Contact] = []
  private var phase: Phase = .pinching
  private var lastEventTime: Double = 0
  private var lastTap: (position: Point, time: Double)?
  private var lastFingerLift: (position: Point, time: Double)?
  private var lastLift: (position: Point, time: Double)?
  /// Seconds from the last touch to this one, if that ended where this began.
  private(set) var pauseOnSpot: Double?
  private var momentum: Momentum = Momentum(from: .zero, time: 0)
  /// There are never both this and contacts.
  private var swipe: Swipe?

  var isTouching: Bool { !contacts.isEmpty || isSwiping }
  /// Whether the fingers are on a trackpad.
  var isSwiping: Bool { swipe != nil }

  mutating func down(_ pointer: Pointer, at position: Point, time: Double) -> [Gesture] {
    if pointer == .mouse && isEchoOfAFinger(position, time: time) { return [] }
    let replacesOldTouch: Bool =
      isSwiping || contacts.contains { $0.pointer == pointer || $0.pointer == .mouse }
      || time - lastEventTime > Self.lostAfter
    let ending: [Gesture] = replacesOldTouch ? cancel() : []
    guard contacts.count < 2 else { return [] }
    contacts.append(Contact(pointer: pointer, position: position))
    lastEventTime = time
    if contacts.count == 2 {
      phase = .pinching
      lastTap = nil
      return [.pinchBegan(focus: focus)]
    }
    phase = .pressing(origin: position, isSecond: followsTap(position, time: time))
    momentum = Momentum(from: position, time: time)
    pauseOnSpot = lastLift.flatMap {
      ($0.position - position).length <= Self.sameSpotDistance ? time - $0.time : nil
    }
    return ending + [.began(position)]
  }

  mutating func move(_ pointer: Pointer, to position: Point, time: Double) -> [Gesture] {
    guard let moved = contacts.firstIndex(where: { $0.pointer == pointer }) else { return [] }
    let (oldFocus, oldGap): (Point, Point) = (focus, gap)
    contacts[moved].position = position
    lastEventTime = time
    var stroke = Stroke(from: oldFocus, to: focus)
    if min(oldGap.length, gap.length) > Self.smallestGap {
      stroke.scale = gap.length / oldGap.length
      stroke.twist = atan2(oldGap.x * gap.y - oldGap.y * gap.x, oldGap.x * gap.x + oldGap.y * gap.y)
    }
    momentum.add(stroke, time: time)

    switch phase {
    case .pressing(let origin, _):
      let offset: Point = position - origin
      guard offset.length > Self.slop else { return [] }
      let lag: Point = offset * (Self.slop / offset.length)
      lastTap = nil
      return [
        .dragBegan(origin: origin, direction: offset),
        drag(Stroke(from: origin + lag, to: position), lag: lag),
      ]
    case .dragging(let lag): return [drag(stroke, lag: lag)]
    case .pinching: return [.moved(stroke)]
    }
  }

  mutating func up(_ pointer: Pointer, time: Double) -> [Gesture] {
    guard let lifted = contacts.firstIndex(where: { $0.pointer == pointer }) else { return [] }
    let position: Point = contacts.remove(at: lifted).position
    lastEventTime = time
    if pointer != .mouse { lastFingerLift = (position, time) }
    guard contacts.isEmpty else { return [] }
    lastLift = (position, time)
    if case .pressing(let origin, let isSecond) = phase {
      lastTap = isSecond ? nil : (origin, time)
      return [.tapped(origin, isSecond: isSecond)]
    }
    return [.ended(momentum.release(at: time))]
  }

  /// Fingers on a trackpad act as one touch that begins under the mouse, and is never a tap.
  mutating func trackpad(_ event: TrackpadEvent, at mouse: Point, time: Double) -> [Gesture] {
    switch event {
    case .rested: return []
    case .cancelled: return isSwiping ? cancel() : []
    case .lifted: return swipe.take().map { [.ended($0.momentum.release(at: time))] } ?? []
    case .scrolled, .pinched:
      guard let step = Swipe.Step(event) else { return [] }
      var gestures: [Gesture] = []
      if swipe?.admits(step) != true {
        gestures = cancel() + [.began(mouse)]
        swipe = Swipe(from: mouse, time: time)
      }
      return gestures + (swipe?.take(step, time: time) ?? [])
    }
  }

  /// Ends the touch as if the fingers had stopped and lifted, and forgets them.
  mutating func cancel() -> [Gesture] {
    guard isTouching else { return [] }
    let focus: Point = (swipe?.momentum ?? momentum).focus
    (contacts, swipe, lastTap) = ([], nil, nil)
    return [.ended(Release(focus: focus, isCancelled: true))]
  }

  private var focus: Point { contacts[0].position + gap * 0.5 }
  private var gap: Point { contacts[contacts.count - 1].position - contacts[0].position }

  private mutating func drag(_ stroke: Stroke, lag: Point) -> Gesture {
    let paid: Double = stroke.translation.length / 3
    let remaining: Point = lag.length > paid ? lag * (1 - paid / lag.length) : .zero
    phase = .dragging(lag: remaining)
    return .moved(Stroke(from: stroke.from - lag, to: stroke.to - remaining))
  }

  private func followsTap(_ position: Point, time: Double) -> Bool {
    guard let tap = lastTap else { return false }
    return time - tap.time <= Self.doubleTapInterval
      && (position - tap.position).length <= Self.doubleTapDistance
  }

  private func isEchoOfAFinger(_ position: Point, time: Double) -> Bool {
    if contacts.contains(where: { $0.pointer != .mouse }) {
      return time - lastEventTime <= Self.lostAfter
    }
    guard let lift = lastFingerLift else { return false }
    return time - lift.time < Self.echoInterval && (position - lift.position).length < 2
  }
}
