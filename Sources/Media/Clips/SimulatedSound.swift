import Glibc
import Helpers
import Imaging
import Posix

/// The sound of simulated time, which has passed before a device could play it. So it is played
/// afterwards, whole, and the caller waits.
final class SimulatedSound {
  /// Seconds for which a device may take nothing before it is given up on.
  private static let patience: Double = 2

  private let device: any SoundDevice
  private let helpers: HelperSupply
  private var owed: [(file: MediaFile, samples: Range<Int>)] = []
  private var held: (path: FilePath, clip: HeldClip)?
  private lazy var isOpen: Bool = device.open()

  init(device: any SoundDevice, helpers: HelperSupply) {
    self.device = device
    self.helpers = helpers
  }

  /// In seconds.
  var debt: Double { Double(owed.reduce(0) { $0 + $1.samples.count }) / Double(Sound.rate) }

  /// The times are in seconds.
  func owe(_ file: MediaFile, from start: Double, to end: Double) {
    var samples: Range<Int> =
      Int((start * Double(Sound.rate)).rounded())..<Int((end * Double(Sound.rate)).rounded())
    if let last = owed.last, last.file.path == file.path,
      last.samples.upperBound == samples.lowerBound
    {
      samples = owed.removeLast().samples.lowerBound..<samples.upperBound
    }
    owed.append((file, samples))
  }

  /// Returns once the device has at most `seconds` left to play.
  func pay(leaving seconds: Double) {
    for (file, samples) in exchange(&owed, with: []) where isOpen {
      if held?.path != file.path {
        held = (try? file.open { true }).map {
          (file.path, HeldClip($0, helpers: helpers) { true })
        }
      }
      for start in stride(from: samples.lowerBound, to: samples.upperBound, by: Sound.requestLimit)
      {
        guard let bytes = try? held?.clip.sound(samples[start...].prefix(Sound.requestLimit)) else {
          break
        }
        wait(leaving: Sound.rate)
        device.add(bytes[...])
      }
    }
    if held != nil { wait(leaving: Int(seconds * Double(Sound.rate))) }
  }

  private func wait(leaving count: Int) {
    var last: (count: Int, time: Double) = (device.waitingCount, Uptime.now)
    while last.count > count {
      usleep(5000)
      if device.waitingCount != last.count { last = (device.waitingCount, Uptime.now) }
      if Uptime.now - last.time > Self.patience { device.clear() }
    }
  }
}
