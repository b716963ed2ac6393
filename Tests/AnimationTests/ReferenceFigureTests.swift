import Animation
import Foundation
import Testing

/// Figures recorded from Apple's frameworks, Android and Flutter. They are other people's data,
/// so they are read from beside the checkout when they are there.
private let figuresFile = URL(
  fileURLWithPath: #filePath + "/../../../../shared/motion/vectors.json"
)
.standardized

private struct Inputs {
  let values: [String: Any]

  subscript(key: String) -> Double { numbers(in: values[key] as Any)[0] }
  func list(_ key: String) -> [Double] { numbers(in: values[key] as Any) }

  var spring: Spring {
    if values["response"] != nil {
      return Spring(response: self["response"], dampingFraction: self["dampingRatio"])
    }
    if values["bounce"] != nil { return Spring(duration: self["duration"], bounce: self["bounce"]) }
    if values["duration"] == nil {
      return Spring(mass: self["mass"], stiffness: self["stiffness"], damping: self["damping"])
    }
    return Spring(
      duration: self["duration"], dampingRatio: self["dampingRatio"],
      initialVelocity: self["initialVelocity"])
  }

  var curve: CubicBezier {
    let points = list("controlPoints")
    return CubicBezier(points[0], points[1], points[2], points[3])
  }

  func springValue(at time: Double) -> Double {
    spring.value(from: self["start"], to: self["target"], velocity: self["velocity"], at: time)
  }
}

private func numbers(in value: Any) -> [Double] {
  (value as? [Any])?.flatMap(numbers) ?? [(value as? NSNumber)?.doubleValue ?? .nan]
}

/// What the library says for one part of a figure, which has `count` numbers.
private func answer(_ kind: String, part: String, count: Int, _ given: Inputs) -> [Double] {
  func frames(_ value: (Double) -> Double) -> [Double] {
    (0..<count).map { value(Double($0) / given["hz"]) }
  }
  switch (kind, part) {
  case (_, "stiffness"): return [given.spring.stiffness]
  case (_, "damping"): return [given.spring.damping]
  case (_, "duration"): return [given.spring.response]
  case (_, "bounce"): return [given.spring.bounce]
  case (_, "omega"), ("uikit_omega", _): return [given.spring.angularFrequency]
  case ("spring_value", _): return [given.springValue(at: given["t"])]
  case ("ca_settling_duration", _):
    return [
      given.spring.settlingTime(
        initialVelocity: given["initialVelocity"], tolerance: given["epsilon"])
    ]
  case ("swiftui_recorded_trajectory", _): return frames(given.springValue)
  case ("swiftui_recorded_interpolating", _): return given.list("times").map(given.springValue)
  case ("swiftui_recorded_retarget", _):
    var value = Animated(given["start"], timing: .spring(given.spring))
    value.animate(to: given["target"])
    value.advance(by: given["retargetAt"])
    value.animate(to: given["newTarget"])
    return frames { time in
      var later = value
      later.advance(by: time)
      return later.value
    }
  case ("transition_trajectory", "value"):
    return frames { given.spring.value(from: 0, to: 1, velocity: given["initialVelocity"], at: $0) }
  case ("transition_trajectory", "velocity"):
    return frames {
      given.spring.velocity(from: 0, to: 1, velocity: given["initialVelocity"], at: $0)
    }
  case ("unit_bezier", "value"): return given.list("x").map(given.curve.value)
  case ("unit_bezier", "slope"): return given.list("x").map(given.curve.slope)
  case ("ease_in_out_trajectory", _):
    return frames { given.curve.value(at: $0 / given["duration"]) }
  case ("scroll_rest_offset", _):
    return [given["offset"] + Decay().projectedDistance(velocity: given["velocity"])]
  case ("scroll_duration", _): return [Decay().duration(velocity: given["velocity"])]
  case ("decay_limit", _): return [Decay(stopSpeed: 0).distance(velocity: given["velocity"])]
  case ("rubber_band", _):
    return given.list("x").map(
      RubberBand(length: given["dimension"], coefficient: given["c"]).shown)
  case ("velocity_lsq2_android", _), ("velocity_lsq2_flutter", _):
    let trace = given.list("samples_ms_x_y")
    var tracker = VelocityTracker()
    for start in stride(from: 0, to: trace.count, by: 3) {
      tracker.add([trace[start + 1], trace[start + 2]], at: trace[start] / 1000)
    }
    let lift = given.values["lift_ms"] == nil ? trace[trace.count - 3] : given["lift_ms"]
    let velocity = tracker.velocity(at: lift / 1000)
    return ["x": [velocity.x], "y": [velocity.y]][part] ?? [velocity.x, velocity.y]
  default: return []
  }
}

@Test(.enabled(if: FileManager.default.fileExists(atPath: figuresFile.path)))
func everyReferenceFigureIsReproduced() throws {
  let file = try JSONSerialization.jsonObject(with: Data(contentsOf: figuresFile))
  let figures = try #require((file as? [String: Any])?["vectors"] as? [[String: Any]])
  #expect(!figures.isEmpty)
  for (number, figure) in figures.enumerated() {
    let kind = try #require(figure["kind"] as? String)
    let given = Inputs(values: try #require(figure["inputs"] as? [String: Any]))
    let tolerance = try #require(figure["tolerance"] as? [String: Double])
    for (part, value) in figure["expected"] as? [String: Any] ?? ["": figure["expected"] as Any] {
      let expected = numbers(in: value)
      let actual = answer(kind, part: part, count: expected.count, given)
      let misses = zip(actual, expected).filter { actual, expected in
        !(abs(actual - expected) <= tolerance["abs"] ?? abs(expected) * (tolerance["rel"] ?? 0))
      }
      #expect(actual.count == expected.count, "figure \(number): \(kind) \(part)")
      #expect(misses.isEmpty, "figure \(number): \(kind) \(part)")
    }
  }
}
