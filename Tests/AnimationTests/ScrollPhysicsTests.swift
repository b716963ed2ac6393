import Animation
import Testing

@Suite struct ScrollPhysicsTests {
  @Test(arguments: [1400.0, -8000, 9]) func decayMatchesMillisecondStepping(start: Double) {
    var (velocity, distance, time) = (start, 0.0, 0.0)
    while abs(velocity) > 10 {
      distance += velocity * 0.999 * 0.001
      velocity *= 0.998
      time += 0.001
    }
    #expect(abs(Decay().distance(velocity: start) - distance) < 0.02)
    #expect(abs(Decay().duration(velocity: start) - time) < 0.001)
    #expect(Decay().velocity(from: start, at: time) == 0)
  }

  @Test func decayFindsWhenItPassesAPoint() throws {
    let time = try #require(Decay().time(toCover: -300, velocity: -1000))
    #expect(abs(Decay().distance(velocity: -1000, at: time) + 300) < 1e-9)
    #expect(Decay().time(toCover: 600, velocity: 1000) == nil)
    #expect(Decay().time(toCover: -5, velocity: 1000) == nil)
  }

  @Test(arguments: [-5000.0, -3, 0, 400]) func rubberBandInvertsAndDifferentiates(pull: Double) {
    let band = RubberBand(length: 800)
    let shown = band.shown(forPull: pull)
    #expect(abs(shown) < 800)
    #expect(abs(band.pull(forShown: shown) - pull) < 1e-6)
    #expect(
      abs((band.shown(forPull: pull + 1e-4) - shown) / 1e-4 - band.slope(atPull: pull)) < 1e-5)
  }

  /// A finger at 2000 pt/s, reported at `rate` and delivered once a frame.
  private func tracked(rate: Double, frame: Double, lift: Double) -> SIMD2<Double> {
    func delivery(_ time: Double) -> Double { (time / frame - 1e-9).rounded(.up) * frame }
    var tracker = VelocityTracker()
    for time in stride(from: 0, through: lift, by: 1 / rate) {
      tracker.add([0, 2000 * time], at: delivery(time))
    }
    return tracker.velocity(at: delivery(lift + 0.002))
  }

  @Test(arguments: [60.0, 125, 240], [0.001, 1.0 / 60, 0.05, 0.12])
  func flingKeepsItsSpeedWhenTimesAreBunched(rate: Double, frame: Double) {
    for lift in stride(from: 0.25, to: 0.4, by: 0.007) {
      let speed = tracked(rate: rate, frame: frame, lift: lift).y
      #expect(abs(speed - 2000) < 160, "lift at \(lift) s")
    }
  }

  @Test func parabolaGivesItsFinalSlope() {
    var tracker = VelocityTracker()
    for step in 0...10 {
      let time = Double(step) / 100
      tracker.add([50 * time, 3000 * time * time], at: time)
    }
    let velocity = tracker.velocity(at: 0.1)
    #expect(abs(velocity.x - 50) < 1e-6 && abs(velocity.y - 600) < 1e-6)
    #expect(tracker.velocity(at: 0.141) == .zero)
  }

  @Test func twitchAfterALongHoldIsNoFling() {
    var tracker = VelocityTracker()
    for step in 0..<30 { tracker.add([0, Double(step) * 20], at: Double(step / 6) * 0.05) }
    tracker.add([0, 581], at: 1)
    #expect(tracker.velocity(at: 1) == .zero)
  }
}
