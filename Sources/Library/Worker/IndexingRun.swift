import Glibc
import Model
import Posix

/// The threads at work on the open collection's index, and when the caller was last told.
struct IndexingRun {
  static let coreCount: Int = min(max(sysconf(Int32(_SC_NPROCESSORS_ONLN)), 1), 16)
  /// Seconds between reports of progress, of attributes and miniatures, and of a new order.
  static let progressInterval: Double = 0.25
  static let newsInterval: Double = 1
  static let orderInterval: Double = 2

  /// Seconds after which a slow batch no longer holds up the next, and how many may be left behind.
  static let stallSeconds: Double = 3
  private static let stalledLimit: Int = 4

  /// Batches under way.
  var quickCount: Int = 0
  /// By its first picture, whether each has stalled.
  var slowBatches: [AssetID: Bool] = [:]
  /// How many pictures a slow batch takes, and when the latest began, in `Uptime` seconds.
  private(set) var slowLength: Int = 2
  var slowStart: Double = 0
  /// Whether the gallery has named what is in view.
  var isAsked: Bool = false
  /// Whether the library is busy on its account.
  var isAwaited: Bool = false
  /// Whether what is in view still waits for the quick pass.
  var isViewPending: Bool = false
  /// When each report is next due, in `Uptime` seconds. Nil while there is no work.
  var due: (progress: Double, news: Double, order: Double)?
  /// True from a report of progress until the last.
  var showsProgress: Bool = false
  private var total: Int = 0
  private var left: Int = 0

  /// Under 1 while there is work.
  var progress: Double { total == 0 ? 0 : Double(total - left) / Double(total) }

  /// Of the slow batches that hold a place.
  var slowCount: Int { slowBatches.count - min(slowBatches.values.count { $0 }, Self.stalledLimit) }

  /// Small pictures go in longer batches, since each commit costs as much as several of them.
  mutating func finishSlowBatch(from first: AssetID) {
    slowBatches[first] = nil
    slowLength = Uptime.now - slowStart < 0.05 ? min(2 * slowLength, 32) : 2
  }

  mutating func note(stepsLeft: Int) {
    total = stepsLeft == 0 ? 0 : total + max(0, stepsLeft - left)
    left = stepsLeft
  }
}
