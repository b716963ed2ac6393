import Imaging
import Posix

/// Says when to give up on a helper: at a deadline, or when its picture is no longer wanted.
package struct TimeLimit {
  private var start: Double = Uptime.now
  private let seconds: Double
  package let isWanted: () -> Bool

  package init(seconds: Double, isWanted: @escaping () -> Bool = { true }) {
    self.seconds = seconds
    self.isWanted = isWanted
  }

  var elapsedSeconds: Double { Uptime.now - start }
  /// For time that went on the network, which is no fault of the helper.
  mutating func excuse(_ seconds: Double) { start += seconds }

  var isOverdue: Bool { elapsedSeconds > seconds }

  /// Nil while the work should go on.
  var reasonToStop: PictureError? { isOverdue ? .timedOut : isWanted() ? nil : .abandoned }
}
