import CLinux
import Glibc
import Imaging
import Posix

/// Starts helpers when they are needed, reuses them, replaces those that crash or hang, and shares
/// memory out among them. Any number of threads may use it.
package final class HelperSupply: Sendable {
  package struct Options: Sendable {
    /// A helper that isn't named here is looked for beside the program, then in
    /// `../libexec/fluidview`.
    package var programs: [HelperKind: FilePath] = [:]
    /// Seconds without work after which a helper is stopped.
    package var idleSeconds: Double = 20
    /// Bytes that one helper may use, and that all may together.
    package var cap: Int = Limits.helperMegabytes << 20
    package var budget: Int = Limits.allHelpersMegabytes << 20

    package init() {}
  }

  private struct State {
    /// The last one was used most recently.
    var idle: [(helper: HelperProcess, since: Double)] = []
    var busy: Set<pid_t> = []
    /// The sum of all allowances.
    var promised: Int = 0
    var startCount: Int = 0
    var confinement: Confinement?
    var hasSweeper: Bool = false
    /// The niceness of each JPEG helper that is being started ahead of its work.
    var warming: Set<Int32> = []
  }

  private enum Grant {
    /// With an idle helper, or else for a new one.
    case granted(HelperProcess?)
    case afterStopping(HelperProcess)
  }

  /// The program has one, so that one budget covers the window and the index.
  package static let shared: HelperSupply = HelperSupply()

  /// Allowances grow by this many bytes, so that the usual small work needs no change of limits.
  private static let step: Int = 4 << 20
  /// Seconds between looks at a time limit, while waiting for memory.
  private static let glanceSeconds: Double = 0.05

  /// A helper works at its caller's priority, which on Linux is the thread's own.
  private static var threadNiceness: Int32 {
    getpriority(__priority_which_t(PRIO_PROCESS.rawValue), 0)
  }

  private let options: Options
  private let launcher: Launcher = Launcher()
  private let state: Monitor<State> = Monitor(State())

  package init(_ options: Options = Options()) { self.options = options }

  /// The process numbers of the helpers that are at work.
  package var busyProcesses: [Int32] { state.withLock { Array($0.busy) } }
  package var startCount: Int { state.withLock { $0.startCount } }
  /// Nil until a helper has answered.
  package var confinement: Confinement? { state.withLock { $0.confinement } }

  /// Starts a JPEG helper ahead of its first work, without waiting for it. It is for threads that
  /// are that much nicer than the caller.
  package func warmUp(nicerBy extraNiceness: Int32) {
    let least: Int = HelperKind.jpeg.leastAllowance
    let niceness: Int32 = min(19, Self.threadNiceness + extraNiceness)
    state.withLock {
      $0.promised += least
      $0.warming.insert(niceness)
    }
    BackgroundThread.start { [self] in
      if let helper = try? launch(.jpeg, niceness: niceness, allowance: least) {
        helper.allow(least)
        giveBack(helper)
      }
      state.change { _ = $0.warming.remove(niceness) }
    }
  }

  /// Blocks. `expectedBytes` is a guess at the memory that the work needs. Work that outgrows it
  /// starts again with all that one helper may have.
  func ask(
    _ request: HelperRequest, of kind: HelperKind? = nil, file: OpenFile? = nil,
    expectedBytes: Int = 0, limit: TimeLimit
  ) throws(PictureError) -> HelperAnswer {
    var helper: HelperProcess?
    defer { helper.map(giveBack) }
    return try ask(
      request, of: kind, file: file, expectedBytes: expectedBytes, limit: limit, holding: &helper)
  }

  /// The same, through a helper that the caller keeps between requests, and at last gives back.
  func ask(
    _ request: HelperRequest, of kind: HelperKind? = nil, file: OpenFile?, expectedBytes: Int,
    limit: TimeLimit, holding held: inout HelperProcess?
  ) throws(PictureError) -> HelperAnswer {
    let work = HelperWork(request, file: file, kind: kind)
    let allowance: Int = min(
      options.cap, work.kind.leastAllowance + expectedBytes / Self.step * Self.step)
    if held?.allowance ?? allowance < allowance { held.take().map(giveBack) }
    let helper: HelperProcess =
      if let kept = held.take() { kept } else {
        try borrow(for: work, allowance: allowance, limit: limit)
      }
    let outcome: (reply: HelperReply, bitmap: Bitmap?)
    do {
      outcome = try helper.channel.exchange(request, file: file, limit: limit)
    } catch {
      stop(helper)
      guard helper.hasReachedItsCap else { throw error }
      guard helper.allowance < options.cap else { throw .tooMuchMemory }
      return try ask(
        request, of: kind, file: file, expectedBytes: options.cap, limit: limit, holding: &held)
    }
    state.withLock { $0.confinement = outcome.reply.confinement }
    helper.openPicture = outcome.reply.failure == nil ? work.pictureLeftOpen(in: helper) : nil
    held = helper
    if let failure = outcome.reply.failure { throw failure }
    return HelperAnswer(
      info: outcome.reply.info, bitmap: outcome.bitmap, records: outcome.reply.records)
  }

  private func borrow(for work: HelperWork, allowance: Int, limit: TimeLimit)
    throws(PictureError) -> HelperProcess
  {
    let niceness: Int32 = Self.threadNiceness
    while true {
      let grant: Grant? = state.wait(until: Uptime.now + Self.glanceSeconds) {
        self.grant(work, niceness: niceness, allowance: allowance, in: &$0)
      }
      switch grant {
      case nil: if let reason = limit.reasonToStop { throw reason }
      case .afterStopping(let idle): stop(idle)
      case .granted(let reused):
        let helper: HelperProcess =
          if let reused { reused } else {
            try launch(work.kind, niceness: niceness, allowance: allowance)
          }
        helper.allow(max(helper.allowance, allowance))
        state.withLock { _ = $0.busy.insert(helper.identifier) }
        return helper
      }
    }
  }

  /// Promises the memory. Nil while those at work have too much of it.
  private func grant(
    _ work: HelperWork, niceness: Int32, allowance: Int, in state: inout State
  ) -> Grant? {
    let fitting: [Int] = state.idle.indices.filter {
      state.idle[$0].helper.kind == work.kind && state.idle[$0].helper.niceness == niceness
    }
    let place: Int? = work.choose(among: fitting.map { state.idle[$0].helper }).map { fitting[$0] }
    if place == nil, work.kind == .jpeg, state.warming.contains(niceness) { return nil }
    // One that died while idle is no fault of the next picture.
    if let place, !state.idle[place].helper.isRunning {
      return .afterStopping(state.idle.remove(at: place).helper)
    }
    let extra: Int = max(0, allowance - (place.map { state.idle[$0].helper.allowance } ?? 0))
    // Large work leaves room for small work, which therefore doesn't wait for it.
    let room: Int = min(allowance / 4, options.cap / 8)
    guard extra == 0 || state.promised + extra + room <= options.budget else {
      return state.idle.indices.filter { $0 != place }
        .max { state.idle[$0].helper.allowance < state.idle[$1].helper.allowance }
        .map { .afterStopping(state.idle.remove(at: $0).helper) }
    }
    state.promised += extra
    return .granted(place.map { state.idle.remove(at: $0).helper })
  }

  private func launch(_ kind: HelperKind, niceness: Int32, allowance: Int) throws(PictureError)
    -> HelperProcess
  {
    do throws(PictureError) {
      guard let program = options.programs[kind] ?? kind.installedPath else { throw kind.missing }
      let helper: HelperProcess = try launcher.launch(kind, at: program, niceness: niceness)
      state.withLock { $0.startCount += 1 }
      return helper
    } catch {
      state.change { $0.promised -= allowance }
      throw error
    }
  }

  /// It keeps the allowance for what it still holds, such as an open picture, and some to spare.
  func giveBack(_ helper: HelperProcess) {
    let (before, least) = (helper.allowance, helper.kind.leastAllowance)
    if before > least, let used = helper.usedByteCount {
      helper.allow(min(before, max(least, used + least / 2)))
    }
    let needsSweeper: Bool = state.change {
      $0.promised -= before - helper.allowance
      $0.busy.remove(helper.identifier)
      $0.idle.append((helper, Uptime.now))
      return !exchange(&$0.hasSweeper, with: true)
    }
    if needsSweeper { BackgroundThread.start { [weak self] in Self.sweep { self } } }
  }

  private func stop(_ helper: HelperProcess) {
    helper.end()
    state.change {
      $0.promised -= helper.allowance
      $0.busy.remove(helper.identifier)
    }
  }

  /// Stops helpers as they have been idle for too long, until none is idle. It doesn't keep the
  /// supply alive while it sleeps.
  private static func sweep(_ supply: () -> HelperSupply?) {
    while let seconds = supply()?.stopRestedHelpers() { usleep(UInt32(min(seconds, 60) * 1e6)) }
  }

  /// Returns the seconds until the next is due.
  private func stopRestedHelpers() -> Double? {
    let rested: Double = Uptime.now - options.idleSeconds
    let (due, next): ([HelperProcess], Double?) = state.withLock {
      let due: [HelperProcess] = $0.idle.prefix { $0.since <= rested }.map(\.helper)
      $0.idle.removeFirst(due.count)
      $0.hasSweeper = !$0.idle.isEmpty
      return (due, $0.idle.first?.since)
    }
    due.forEach(stop)
    return next.map { $0 - rested }
  }
}
