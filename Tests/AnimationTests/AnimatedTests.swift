import Animation
import Testing

private let bouncy = Timing.spring(Spring(response: 0.36, dampingFraction: 0.48))
private let eased = Timing.curve(.easeInOut, duration: 0.5)

@Suite struct AnimatedTests {
  @Test(arguments: [bouncy, eased], [bouncy, eased])
  func retargetingKeepsPositionAndVelocity(first: Timing, second: Timing) {
    var x = Animated(0.0)
    x.animate(to: 100, with: first)
    x.advance(by: 0.15)
    let before = x
    x.animate(to: -40, with: second)
    x.advance(by: 1e-7)
    #expect(abs(x.value - before.value) < 1e-3)
    #expect(abs(x.velocity - before.velocity) < 0.01)
    x.advance(by: 5)
    #expect(x.isSettled && x.value == -40 && x.velocity == 0)
  }

  @Test(arguments: [bouncy, eased]) func velocityIsTheSlopeOfThePath(timing: Timing) {
    var x = Animated(0.0)
    x.animate(to: 100, with: timing, velocity: -300)
    for _ in 0..<9 {
      x.advance(by: 0.05)
      var next = x
      next.advance(by: 1e-6)
      #expect(abs((next.value - x.value) / 1e-6 - x.velocity) < 0.1)
    }
  }

  @Test func initialVelocityAppliesOnlyFromRest() {
    let timing = Timing.spring(Spring(duration: 0.5, bounce: 0), initialVelocity: 0.6)
    var x = Animated(0.0)
    x.animate(to: 200, with: timing)
    #expect(x.velocity == 120)
    x.animate(to: 900, with: timing)
    #expect(x.velocity == 120)
  }

  @Test func matchedElementLandsOnAHomeThatMoved() {
    var geometry = MatchedGeometry<String, SIMD2<Double>>()
    geometry.move("a", from: [0, 0], to: [100, 50], with: bouncy)
    #expect(geometry.value(of: "a", home: [100, 50]) == [0, 0])
    #expect(geometry.value(of: "b", home: [7, 7]) == [7, 7])
    geometry.advance(by: 3)
    #expect(geometry.isSettled && geometry.displaced.isEmpty)
    #expect(geometry.value(of: "a", home: [100, -400]) == [100, -400])
  }

  @Test func heldElementIgnoresItsHomeUntilReleased() {
    var geometry = MatchedGeometry<Int, Double>()
    geometry.hold(1, at: 30)
    geometry.move(1, from: 0, to: 500, with: bouncy)
    geometry.advance(by: 1)
    #expect(geometry.value(of: 1, home: 500) == 30)
    geometry.release(1, to: 500, velocity: -80, with: bouncy)
    #expect(geometry.value(of: 1, home: 500) == 30)
    #expect(geometry.velocity(of: 1) == -80)
  }

  @Test(arguments: [30.0, 60, 144]) func clockTakesTheSameStepsAtAnyFrameRate(rate: Double) {
    var clock = FixedStepClock()
    #expect((0..<Int(rate)).reduce(0) { sum, _ in sum + clock.advance(by: 1 / rate) } == 120)
    #expect(clock.fraction < 1e-6)
  }

  @Test func clockCapsCatchUpAndIgnoresBadTime() {
    var clock = FixedStepClock(rate: 100, maximumSteps: 5)
    #expect(clock.advance(by: 0.025) == 2)
    #expect(abs(clock.fraction - 0.5) < 1e-9)
    #expect([60, .infinity, -1, .nan].map { clock.advance(by: $0) } == [5, 5, 0, 0])
  }
}
