import Animation
import Testing

/// Integrates m·x'' + c·x' + k·x = 0 by the classic Runge-Kutta method.
private func integrate(_ spring: Spring, offset: Double, velocity: Double, for time: Double)
  -> SIMD2<Double>
{
  func rate(_ state: SIMD2<Double>) -> SIMD2<Double> {
    [state.y, -(spring.stiffness * state.x + spring.damping * state.y) / spring.mass]
  }
  var state: SIMD2<Double> = [offset, velocity]
  let step = time / 1000
  for _ in 0..<1000 {
    let a = rate(state)
    let b = rate(state + a * (step / 2))
    let c = rate(state + b * (step / 2))
    let d = rate(state + c * step)
    let middle: SIMD2<Double> = (b + c) * 2
    state += (a + middle + d) * (step / 6)
  }
  return state
}

@Suite struct SpringTests {
  @Test(arguments: [0, 0.2, 0.8, 0.9999999, 1, 1.0000001, 1.5, 6], [0.0, 900, -2500])
  func closedFormMatchesNumericalIntegration(zeta: Double, velocity: Double) {
    let spring = Spring(mass: 2, stiffness: 450, damping: zeta * 60)
    for time in [0.004, 0.05, 0.2, 0.7] {
      let expected = integrate(spring, offset: -300, velocity: velocity, for: time)
      let value = spring.value(from: 100, to: 400, velocity: velocity, at: time)
      let speed = spring.velocity(from: 100, to: 400, velocity: velocity, at: time)
      #expect(abs(value - 400 - expected.x) < 1e-4)
      #expect(abs(speed - expected.y) < 1e-3)
    }
  }

  @Test func heavyDampingStaysFiniteForEver() {
    #expect(Spring(response: 0.1, dampingFraction: 40).value(from: 0, to: 1.0, at: 1e5) == 1)
  }

  @Test func vectorsMoveLikeTheirLanes() {
    let spring = Spring(duration: 0.4, bounce: 0.3)
    let both = spring.value(from: SIMD2(0.0, 8), to: [5, -1], velocity: [3, 0], at: 0.1)
    #expect(both.x == spring.value(from: 0, to: 5, velocity: 3, at: 0.1))
    #expect(both.y == spring.value(from: 8, to: -1, velocity: 0, at: 0.1))
  }

  @Test(arguments: [-0.6, 0, 0.3]) func bounceRoundTrips(bounce: Double) {
    let spring = Spring(duration: 0.5, bounce: bounce)
    #expect(abs(spring.bounce - bounce) < 1e-12)
    #expect(abs(spring.response - 0.5) < 1e-12)
  }

  @Test(arguments: [(0.5, 0.8, 0.6, 319.75, 28.61), (0.8, 0.5, 0.2, 250.66, 15.83)])
  func uiKitParametersGiveKnownSprings(
    duration: Double, ratio: Double, velocity: Double, stiffness: Double, damping: Double
  ) {
    let spring = Spring(duration: duration, dampingRatio: ratio, initialVelocity: velocity)
    #expect(abs(spring.stiffness - stiffness) < 0.01)
    #expect(abs(spring.damping - damping) < 0.01)
  }

  @Test(arguments: [0.3, 0.9, 1, 2.5], [0.0, 30])
  func staysWithinToleranceAfterSettlingTime(zeta: Double, velocity: Double) {
    let spring = Spring(response: 0.5, dampingFraction: zeta)
    let time = spring.settlingTime(initialVelocity: velocity)
    func error(_ time: Double) -> Double {
      abs(spring.value(from: 0, to: 1, velocity: velocity, at: time) - 1)
    }
    #expect(stride(from: time, to: time + 2, by: 0.01).allSatisfy { error($0) <= 0.001 })
    #expect(stride(from: time / 2, to: time, by: 0.01).contains { error($0) > 0.001 })
  }
}
