/// Shared-element transitions by identity.
///
/// Your layout says where each element belongs: its *home*. This keeps only how far from home each
/// one is drawn, and springs that offset to zero. So a home may move, say by scrolling, while its
/// element is in flight, and the element still lands on it.
///
///     geometry.move("photo", from: cellFrame, to: fullFrame, with: .spring(spring))
///     geometry.advance(by: 1.0 / 120)
///     draw(geometry.value(of: "photo", home: fullFrame))
///
/// Elements at home cost nothing.
public struct MatchedGeometry<ID: Hashable & Sendable, Value: Animatable>: Sendable {
  // What runs for every element on every frame is inlinable, so that it is specialised.
  @usableFromInline var offsets: [ID: Animated<Value>] = [:]
  @usableFromInline var held: [ID: Value] = [:]
  @usableFromInline let tolerance: Double

  /// A spring that is within `tolerance` of home, and slow, has arrived.
  public init(tolerance: Double = 0.01) { self.tolerance = tolerance }

  /// True when nothing is in flight. Held elements don't count.
  public var isSettled: Bool { offsets.isEmpty }

  /// The elements that are in flight or held, in no order.
  @inlinable public var displaced: [ID] { Array(offsets.keys) + held.keys }

  @inlinable public func isDisplaced(_ id: ID) -> Bool { offsets[id] != nil || held[id] != nil }

  /// Where to draw an element whose home is now `home`.
  @inlinable public func value(of id: ID, home: Value) -> Value {
    held[id] ?? offsets[id].map { home + $0.value } ?? home
  }

  /// An element's velocity relative to its home, in units a second.
  public func velocity(of id: ID) -> Value { offsets[id]?.velocity ?? .zero }

  /// Gives an element a new home. It stays where it is drawn, keeps its velocity, and sets off.
  ///
  /// Where homes themselves move, `addedVelocity` is the old home's velocity less the new one's.
  /// A held element stays held.
  @inlinable public mutating func move(
    _ id: ID, from oldHome: Value, to newHome: Value, with timing: Timing,
    addedVelocity: Value = .zero
  ) {
    guard held[id] == nil else { return }
    var offset: Animated<Value> = offsets[id] ?? Animated(.zero, tolerance: tolerance)
    offset.shift(by: oldHome - newHome)
    offset.animate(to: .zero, with: timing)
    offset.animate(to: .zero, velocity: offset.velocity + addedVelocity)
    offsets[id] = offset.isSettled ? nil : offset
  }

  /// Pins an element at `value`, as a finger does, whatever happens to its home.
  public mutating func hold(_ id: ID, at value: Value) {
    offsets[id] = nil
    held[id] = value
  }

  /// Lets a held element fly to `home`, starting at `velocity` relative to it.
  public mutating func release(_ id: ID, to home: Value, velocity: Value, with timing: Timing) {
    guard let value = held.removeValue(forKey: id) else { return }
    var offset: Animated<Value> = Animated(value - home, tolerance: tolerance)
    offset.animate(to: .zero, with: timing, velocity: velocity)
    offsets[id] = offset.isSettled ? nil : offset
  }

  /// Puts an element at home at once.
  public mutating func remove(_ id: ID) {
    offsets[id] = nil
    held[id] = nil
  }

  @inlinable public mutating func advance(by seconds: Double) {
    var arrived: [ID] = []
    var place: Dictionary<ID, Animated<Value>>.Index = offsets.startIndex
    while place != offsets.endIndex {
      offsets.values[place].advance(by: seconds)
      if offsets.values[place].isSettled { arrived.append(offsets.keys[place]) }
      offsets.formIndex(after: &place)
    }
    for id in arrived { offsets[id] = nil }
  }
}
