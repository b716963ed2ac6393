import Animation
import Model

/// Pictures that have left the collection, or the window, and are fading from where they were.
struct Departures {
  struct Departure {
    var id: AssetID
    var turns: Int
    var pose: Animated<Pose>
    /// Whether it is drawn above the backdrop.
    var isAloft: Bool
  }

  private(set) var all: [Departure] = []

  /// It heads for `end`, fading as it goes.
  mutating func add(
    _ index: Int, of snapshot: Snapshot, from start: Pose, to end: Pose, isAloft: Bool
  ) {
    var pose: Animated<Pose> = Animated(start, timing: .reflow, tolerance: 0.5)
    pose.animate(to: end.faded)
    all.append(
      Departure(
        id: snapshot.ids[index], turns: snapshot.judgement(index).turns, pose: pose,
        isAloft: isAloft))
  }

  mutating func advance(by seconds: Double) {
    for place in all.indices { all[place].pose.advance(by: seconds) }
    all.removeAll { $0.pose.isSettled }
  }
}
