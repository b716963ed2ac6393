import Animation
import Layout

/// One drawing of a picture, named by where it belongs.
enum Node: Hashable, Sendable {
  case cell(Int)
  case page(Int)
  /// A picture with nowhere to go, which fades or shrinks away.
  case ghost(Int)

  var index: Int {
    switch self {
    case .cell(let index), .page(let index), .ghost(let index): index
    }
  }

  /// Nearly all nodes are cells, so the index alone tells them apart, in half the time.
  func hash(into hasher: inout Hasher) { hasher.combine(index) }
}

/// Where a node belongs at this moment, and how fast that place is moving, in points a second.
struct Home {
  var node: Node
  var pose: Pose
  var velocity: Point = .zero
}

/// How far each node is drawn from its home, and how far the backdrop has come in.
struct Morph {
  /// Points from home at which a flight ends: too few to see.
  private static let tolerance: Double = 0.1
  /// Of the least size that a flight would have with no bounce.
  private static let kneeShare: Double = 0.4

  private var geometry: MatchedGeometry<Node, Pose> = MatchedGeometry(tolerance: tolerance)
  private var ghostHomes: [Int: Pose] = [:]
  /// For each picture that is aloft, the size below which its flight is slowed.
  private var knees: [Int: Size] = [:]
  private var backdropLevel: Animated<Double> = Animated(0, tolerance: 0.002)
  /// The cells and ghosts that are on their way back from the viewer, lowest first.
  private(set) var returning: [Node] = []
  var departures: Departures = Departures()
  var dissolves: Dissolves = Dissolves()
  @Seldom var leftFolder: LeftFolder? = nil
  /// True while cells slide along their rows, so that what leaves by one edge enters by the other.
  var wrapsRows: Bool = false

  /// From 0 to 1, for what comes in as the folder that was left fades.
  var arrival: Double { 1 - (leftFolder?.opacity ?? 0) }

  /// With the same backdrop and all that is fading out, and every node at home.
  var emptied: Morph {
    var morph = Morph()
    (morph.backdropLevel, morph.departures, morph.dissolves) = (
      backdropLevel, departures, dissolves
    )
    morph.leftFolder = leftFolder
    return morph
  }

  var backdrop: Double { backdropLevel.value.clamped(to: 0...1) }
  var isMoving: Bool {
    !geometry.isSettled || !backdropLevel.isSettled || !departures.all.isEmpty
      || !dissolves.all.isEmpty || leftFolder != nil
  }
  var displaced: [Node] { geometry.displaced }

  func isDisplaced(_ node: Node) -> Bool { geometry.isDisplaced(node) }
  func pose(at home: Home) -> Pose { geometry.value(of: home.node, home: home.pose) }

  /// The pose, kept from what an overshoot would make of it.
  func drawnPose(at home: Home) -> Pose {
    pose(at: home).limited(
      softlyBelow: isAloft(home.node) ? knees[home.node.index] ?? .zero : .zero)
  }

  /// Whether a node is drawn above the backdrop.
  func isAloft(_ node: Node) -> Bool { node != .cell(node.index) || returning.contains(node) }

  /// For a node that isn't held.
  func offset(of node: Node) -> Pose { geometry.value(of: node, home: .zero) }
  /// Relative to the node's home.
  func velocity(of node: Node) -> Pose { geometry.velocity(of: node) }
  func ghostHome(of index: Int) -> Pose { ghostHomes[index] ?? .zero }

  /// Gives a picture a new home, under the same node or another. It keeps its drawn pose and its
  /// velocity. Every opening, closing, reflow, zoom and resize comes through here.
  mutating func rehome(from old: Home, to new: Home, with timing: Timing) {
    var old: Home = old
    // A limit above the new home would hold the picture too large until it landed.
    if let knee = knees[new.node.index], isAloft(old.node),
      new.pose.width < knee.width || new.pose.height < knee.height
    {
      old.pose = old.pose + drawnPose(at: old) - pose(at: old)
      knees[new.node.index] = nil
      limitShrinking(of: new.node.index, below: [knee, new.pose.frame.size])
    }
    let lost = Pose(center: old.velocity - new.velocity)
    if old.node == new.node || !isDisplaced(old.node) {
      if old.node != new.node { remove(new.node) }
      geometry.move(new.node, from: old.pose, to: new.pose, with: timing, addedVelocity: lost)
    } else {
      let (drawn, velocity): (Pose, Pose) = (pose(at: old), velocity(of: old.node))
      remove(old.node)
      geometry.hold(new.node, at: drawn)
      geometry.release(new.node, to: new.pose, velocity: velocity + lost, with: timing)
    }
    if case .ghost(let index) = new.node { ghostHomes[index] = new.pose }
  }

  /// Keeps a picture from shrinking far below the least of `sizes` for as long as it is aloft.
  /// The first limit stands, since a change to it would be a jump.
  mutating func limitShrinking(of index: Int, below sizes: [Size]) {
    guard knees[index] == nil else { return }
    let (width, height): (Double?, Double?) = (sizes.map(\.width).min(), sizes.map(\.height).min())
    knees[index] = Size(width: width ?? 0, height: height ?? 0) * Self.kneeShare
  }

  /// Sends a node back from the viewer. It is drawn above the backdrop until it lands.
  mutating func sendBack(from old: Home, to new: Home, with timing: Timing) {
    rehome(from: old, to: new, with: timing)
    returning.removeAll { $0 == new.node }
    if isDisplaced(new.node) { returning.append(new.node) }
  }

  /// Starts a node from a pose, at a velocity on the screen.
  mutating func launch(from pose: Pose, velocity: Pose, to home: Home, isReturning: Bool) {
    geometry.hold(home.node, at: pose)
    release(to: home, velocity: velocity, with: .reflow)
    if isReturning { returning.append(home.node) }
  }

  /// Leaves a ghost of a picture that fades where it is drawn.
  mutating func fadeOut(_ index: Int, from pose: Pose) {
    remove(.ghost(index))
    sendBack(
      from: Home(node: .ghost(index), pose: pose), to: Home(node: .ghost(index), pose: pose.faded),
      with: .fade)
  }

  /// Puts a node at home, where it fades in.
  mutating func fadeIn(at home: Home) {
    remove(home.node)
    geometry.move(home.node, from: home.pose.faded, to: home.pose, with: .fade)
  }

  /// Puts every cell at home that isn't flying back from the viewer.
  mutating func landCells() { for node in displaced where !isAloft(node) { remove(node) } }

  mutating func remove(_ node: Node) {
    geometry.remove(node)
    returning.removeAll { $0 == node }
    if case .ghost(let index) = node { ghostHomes[index] = nil }
  }

  /// Pins a node, and the backdrop, where the fingers put them.
  mutating func hold(_ node: Node, at pose: Pose, backdrop: Double) {
    geometry.hold(node, at: pose)
    backdropLevel.jump(to: backdrop)
  }

  mutating func holdBackdrop(at level: Double) { backdropLevel.jump(to: level) }

  /// Lets a held node go. `velocity` is on the screen, not relative to the home.
  mutating func release(to home: Home, velocity: Pose, with timing: Timing) {
    geometry.release(
      home.node, to: home.pose, velocity: velocity - Pose(center: home.velocity), with: timing)
  }

  /// With no timing, the backdrop changes at once.
  mutating func setBackdrop(shown: Bool, with timing: Timing?) {
    guard let timing else { return backdropLevel.jump(to: shown ? 1 : 0) }
    backdropLevel.animate(to: shown ? 1 : 0, with: timing)
  }

  mutating func advance(by seconds: Double) {
    geometry.advance(by: seconds)
    backdropLevel.advance(by: seconds)
    departures.advance(by: seconds)
    dissolves.advance(by: seconds)
    leftFolder?.advance(by: seconds)
    if leftFolder?.isSettled == true { leftFolder = nil }
    if geometry.isSettled { wrapsRows = false }
    for node in returning where !isDisplaced(node) { remove(node) }
    for index in knees.keys
    where !isDisplaced(.page(index)) && !returning.contains(where: { $0.index == index }) {
      knees[index] = nil
    }
  }
}
