/// How long the frames took, for `--stats`.
final class FrameTimes {
  /// Only the latest are kept: over four hours of motion at 60 frames a second.
  private static let limit: Int = 1 << 20

  let isRecording: Bool
  private var samples: [(logic: Double, whole: Double)] = []
  private var count: Int = 0

  init(isRecording: Bool) { self.isRecording = isRecording }

  /// Seconds for input, physics and scene, and for the whole frame.
  func record(logic: Double, whole: Double) {
    guard isRecording else { return }
    if count < Self.limit {
      samples.append((logic, whole))
    } else {
      samples[count % Self.limit] = (logic, whole)
    }
    count += 1
  }

  var summary: String {
    """
    frames: \(count)
    input, physics and scene, ms: \(Self.percentiles(of: samples.map(\.logic)))
    whole frame, ms: \(Self.percentiles(of: samples.map(\.whole)))
    """
  }

  private static func percentiles(of seconds: [Double]) -> String {
    guard !seconds.isEmpty else { return "none" }
    let sorted: [Double] = seconds.sorted()
    return [("p50", 50), ("p90", 90), ("p99", 99), ("max", 100)].map { (name: String, rank: Int) in
      "\(name) \((sorted[(sorted.count * rank + 99) / 100 - 1] * 1e6).rounded() / 1000)"
    }.joined(separator: ", ")
  }
}
