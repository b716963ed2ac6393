import Foundation
import Layout
import TestSupport
import Testing

@testable import Posix

extension Sandbox {
  static let red: RGB = [200, 50, 40]
  /// What the roll's pictures show, and a clip in its first second.
  static let quadrants: [RGB] = [red, [40, 170, 70], [40, 80, 200], [230, 200, 40]]

  /// SDL then writes the sound to a file, as fast as it comes.
  var recordingSound: [String: String] {
    [
      "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": home.path + "/sound.raw",
      "SDL_DISKAUDIODELAY": "2",
    ]
  }

  /// From `Tests/Roll`.
  func copyFromRoll(_ names: String...) throws {
    for name in names { try write(Data(ScratchFolder.roll.appending(name).contents()), to: name) }
  }

  /// `$roll` is the folder of the camera roll.
  func ffmpeg(_ arguments: String, then script: String = "") throws {
    _ = try shell(
      "ffmpeg -v error -nostdin -y \(arguments); \(script)",
      environment: ["roll": ScratchFolder.roll.text])
  }

  /// The roll's four-second clip, swollen to 8 MB, with its index at the end.
  func writeLongVideo(to name: String) throws {
    try ffmpeg(
      "-i \"$roll/turned.mp4\" -an -c:v libx264 -preset ultrafast -g 10 -b:v 16M -minrate 16M -maxrate 16M -bufsize 1M -x264-params nal-hrd=cbr long.ts",
      then: "ffmpeg -v error -nostdin -i long.ts -c copy long.mp4")
    try write(Data(contentsOf: home.appendingPathComponent("long.mp4")), to: name)
  }

  /// The left channel of what was recorded, without the silence before, between and after.
  func recordedSound() throws -> [Int16] {
    let all: [Int16] = try Data(contentsOf: home.appendingPathComponent("sound.raw"))
      .withUnsafeBytes { bytes in
        stride(from: 0, to: bytes.count - 3, by: 4).map {
          bytes.loadUnaligned(fromByteOffset: $0, as: Int16.self)
        }
      }
    return all.indices.filter { all[$0] != 0 || ($0 > 0 && all[$0 - 1] != 0) }.map { all[$0] }
  }

  /// The pitch, to the nearest 20 Hz, in the middle of each span of so many seconds.
  func recordedTones(every seconds: Double = 1) throws -> [Int] {
    let (samples, length) = (try recordedSound(), Int(48000 * seconds))
    return (0..<(samples.count + length / 4) / length).map { number in
      let middle = samples[(number * length + length / 4)...].prefix(length / 2)
      let rises = zip(middle, middle.dropFirst()).count { $0 < 0 && $1 >= 0 }
      return Int((Double(rises) * 2 / seconds / 20).rounded()) * 20
    }
  }
}

extension [RGB] {
  func matches(_ others: [RGB], within tolerance: Int = 5) -> Bool {
    count == others.count && zip(self, others).allSatisfy { $0.distance(to: $1) <= tolerance }
  }

  /// As the roll's clips have them after so many seconds.
  func moved(by steps: Int) -> [RGB] { indices.map { self[($0 + steps) % count] } }
}

extension Program {
  /// Of the open picture, after the commands.
  func quadrants(after commands: String) throws -> [RGB] {
    let frame = try photo(after: commands).rect
    return try shot().quadrants(in: frame)
  }
}
