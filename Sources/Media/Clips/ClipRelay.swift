import Helpers
import Imaging
import Posix

/// Hands one helper on from each clip to the next. Leafing through videos would otherwise start a
/// new one for each, while the last was still being given back.
final class ClipRelay: Sendable {
  /// Seconds after which the last clip must be stuck on a disk.
  private static let patience: Double = 1

  private let helpers: HelperSupply
  private let isHeld: Monitor<Bool> = Monitor(false)

  init(helpers: HelperSupply) { self.helpers = helpers }

  /// Blocks. `body` isn't called for a clip that is no longer wanted when its turn comes.
  func hold(
    _ file: MediaFile, isWanted: @escaping () -> Bool, body: (HeldClip) throws(PictureError) -> Void
  ) throws(PictureError) {
    _ = isHeld.wait(until: Uptime.now + Self.patience) { exchange(&$0, with: true) ? nil : true }
    defer { isHeld.change { $0 = false } }
    if isWanted() {
      try body(HeldClip(try file.open(isWanted: isWanted), helpers: helpers, isWanted: isWanted))
    }
  }
}
