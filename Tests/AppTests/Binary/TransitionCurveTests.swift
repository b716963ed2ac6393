import Animation
import Layout
import Testing

/// `photo.frame` against each classic transition's published curve.
@Suite struct TransitionCurveTests {
  enum Curve {
    case spring(stiffness: Double, damping: Double, velocity: Double)
    case eased(seconds: Double)

    func progress(at time: Double) -> Double {
      switch self {
      case .spring(let stiffness, let damping, let velocity):
        Spring(stiffness: stiffness, damping: damping).value(
          from: 0, to: 1, velocity: velocity, at: time)
      case .eased(let seconds): CubicBezier.easeInOut.value(at: time / seconds)
      }
    }
  }

  static let pop = Curve.spring(stiffness: 250.66, damping: 15.83, velocity: 0.2)
  static let matched = Curve.spring(stiffness: 304.62, damping: 16.76, velocity: 0)

  @Test(arguments: [
    (
      ["symbols"], Curve.spring(stiffness: 319.75, damping: 28.61, velocity: 0.6),
      Curve.eased(seconds: 0.5)
    ),
    (["recipes"], pop, pop),
    (["recipes", "--transition", "expand"], .eased(seconds: 0.8), .eased(seconds: 0.8)),
    (["cards"], matched, matched),
  ])
  func frameFollowsTheCurve(arguments: [String], opening: Curve, closing: Curve) throws {
    let sandbox = try Sandbox()
    let program = try Program(scripted: ["--demo"] + arguments, in: sandbox)
    let cell = try program.run("settle;wait 0.0031").cells[1].rect
    for (command, curve) in [("tap \(cell.target)", opening), ("key Escape", closing)] {
      let start = try program.photo(after: command).frame
      // An interval that is no multiple of the physics step.
      let frames = try (1...70).map { _ in try program.run("wait 0.0217").photo?.frame }
      let end = try #require(program.run("settle").photo?.frame ?? frames.compactMap { $0 }.last)
      let travel = zip(start, end).map { abs($0 - $1) }.max() ?? 0
      #expect(travel > 100)
      for (step, frame) in frames.enumerated() {
        let progress = curve.progress(at: Double(step + 1) * 0.0217)
        let errors = (0..<4).map {
          abs((frame ?? end)[$0] - start[$0] - (end[$0] - start[$0]) * progress)
        }
        #expect(errors.allSatisfy { $0 < travel / 100 }, "\(command), step \(step)")
      }
    }
  }
}
