import Rendering

/// How long the frames took, and what they asked of a GPU, for `--stats`.
final class FrameTimes {
  /// Only the latest are kept: over four hours of motion at 60 frames a second.
  private static let limit: Int = 1 << 20

  let isRecording: Bool
  private var samples: [(logic: Double, whole: Double, work: GPUWork?)] = []
  private var count: Int = 0

  init(isRecording: Bool) { self.isRecording = isRecording }

  /// Seconds for input, physics and scene, and for the whole frame.
  func record(logic: Double, whole: Double, work: GPUWork?) {
    guard isRecording else { return }
    if count < Self.limit {
      samples.append((logic, whole, work))
    } else {
      samples[count % Self.limit] = (logic, whole, work)
    }
    count += 1
  }

  var summary: String {
    func milliseconds(_ seconds: Double) -> Double { (seconds * 1e6).rounded() / 1000 }
    let times = """
      frames: \(count)
      input, physics and scene, ms: \(Self.percentiles(of: samples.map { milliseconds($0.logic) }))
      whole frame, ms: \(Self.percentiles(of: samples.map { milliseconds($0.whole) }))
      """
    let work: [GPUWork] = samples.compactMap(\.work)
    guard !work.isEmpty else { return times }
    return """
      \(times)
      draw calls: \(Self.percentiles(of: work.map(\.callCount)))
      uploaded, kB: \(Self.percentiles(of: work.map { $0.uploadedByteCount >> 10 }))
      """
  }

  private static func percentiles<Value: Comparable>(of values: [Value]) -> String {
    guard !values.isEmpty else { return "none" }
    let sorted: [Value] = values.sorted()
    return [("p50", 50), ("p90", 90), ("p99", 99), ("max", 100)].map { (name: String, rank: Int) in
      "\(name) \(sorted[(sorted.count * rank + 99) / 100 - 1])"
    }.joined(separator: ", ")
  }
}
