import CLinux
import Glibc
import Posix

/// Gathers a burst of events into one report, and decides when only a survey will do.
final class WatchLoop {
  /// A report goes out after this many seconds of quiet, or this long after its first event.
  private static let quietSeconds: Double = 0.08
  private static let longestWait: Double = 0.4
  /// Seconds for which the first survey of a large collection leaves the first screen alone.
  private static let largeDelay: Double = 0.5
  /// Polling rests this many times as long as it works.
  private static let restRatio: Double = 20

  let mounts: MountWatcher
  private let watched: WatchedFolders
  private let scan: FileScan
  private let pollSeconds: Double
  private let stop: Cancellation
  private var survey: FolderSurvey
  private var changes: FolderChanges = FolderChanges()
  /// The first halves of renames, by cookie.
  private var departures: [UInt32: [FilePath]] = [:]
  private var burst: (first: Double, last: Double)?
  private var needsSurvey: Bool = false
  private var surveyTime: Double?

  init(_ scan: FileScan, limits: WatchLimits, stop: Cancellation) {
    self.scan = scan
    self.stop = stop
    pollSeconds = limits.pollSeconds
    watched = WatchedFolders(scan, limit: limits.folderCount)
    survey = FolderSurvey(scan)
    mounts = MountWatcher(for: scan.isList ? Array(scan.parents) : scan.tops)
  }

  var inotify: Inotify { watched.inotify }

  /// When `step` must be called even if no event comes, in `Uptime` seconds.
  var deadline: Double? {
    burst.map { min($0.last + Self.quietSeconds, $0.first + Self.longestWait) } ?? surveyTime
  }

  func begin(report: (FolderChanges) -> Void) {
    guard scan.isLarge, !scan.isRemembered || scan.folders.hold(in: scan.base) else {
      return runSurvey(report: report)
    }
    scan.tops.forEach(inotify.watch)
    surveyTime = Uptime.now + Self.largeDelay
  }

  /// With `isUrgent`, a burst is reported without waiting for its end.
  func step(isUrgent: Bool = false, report: (FolderChanges) -> Void) {
    for event in inotify.read() { note(event) }
    guard let deadline, Uptime.now >= deadline || (isUrgent && burst != nil), !stop.isCancelled
    else { return }
    if !needsSurvey, !watched.followSubfolders(in: &changes) { needsSurvey = true }
    // The kernel doesn't tell of a folder's removal while it is some program's working folder.
    if scan.tops.contains(where: { $0.status == nil }) { needsSurvey = true }
    if !changes.isEmpty { report(changes) }
    (changes, departures, burst) = (FolderChanges(), [:], nil)
    if needsSurvey || surveyTime ?? .infinity <= Uptime.now {
      runSurvey(report: report)
    }
  }

  func note(_ event: Inotify.Event) {
    let paths: [FilePath] = inotify.paths(of: event)
    guard !paths.isEmpty || event.has(IN_Q_OVERFLOW) else { return }
    burst = (burst?.first ?? Uptime.now, Uptime.now)
    // A copy that keeps times sets those of each folder.
    if event.has(IN_ATTRIB), event.has(IN_ISDIR), paths.allSatisfy(watched.isStillOpen) { return }
    guard !event.name.isEmpty else {
      if event.has(IN_Q_OVERFLOW | IN_UNMOUNT) || !paths.allSatisfy(watched.isToldOfByParent) {
        needsSurvey = true
      }
      return
    }
    if event.has(IN_MOVED_TO),
      let origins = departures.removeValue(forKey: event.cookie)
    {
      for (from, to) in zip(origins, paths) {
        changes.note(FolderChanges.Rename(from: from, to: to, isFolder: event.has(IN_ISDIR)))
      }
    } else if event.has(IN_MOVED_FROM | IN_DELETE) {
      if event.has(IN_MOVED_FROM) { departures[event.cookie] = paths }
      changes.touched.formUnion(paths)
    } else {
      for path in paths { changes.noteWrite(to: path) }
    }
  }

  /// Call it when the table of mounts has changed.
  func noteMounts() {
    guard mounts.takeChange() else { return }
    (needsSurvey, burst) = (true, (burst?.first ?? Uptime.now, Uptime.now))
  }

  private func runSurvey(report: (FolderChanges) -> Void) {
    let start: Double = Uptime.now
    var found = FolderChanges()
    watched.watchAll { watch in
      found = survey.run(watch: watch, until: stop)
      return survey.hasLinkedFolders
    }
    if !found.isEmpty, !stop.isCancelled { report(found) }
    let rest: Double = max(pollSeconds, (Uptime.now - start) * Self.restRatio)
    (needsSurvey, surveyTime) = (false, inotify.isIncomplete ? Uptime.now + rest : nil)
  }
}
