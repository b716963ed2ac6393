import Glibc

package enum BackgroundThread {
  private final class Work {
    let body: @Sendable () -> Void
    init(_ body: @escaping @Sendable () -> Void) { self.body = body }
  }

  /// Runs `body` on a new thread that nobody joins. False when the system has no thread to give.
  @discardableResult
  package static func start(_ body: @escaping @Sendable () -> Void) -> Bool {
    let work: Unmanaged<Work> = .passRetained(Work(body))
    var thread = pthread_t()
    let status: Int32 = pthread_create(
      &thread, nil,
      { pointer in
        Unmanaged<Work>.fromOpaque(pointer!).takeRetainedValue().body()
        return nil
      }, work.toOpaque())
    if status == 0 { pthread_detach(thread) } else { work.release() }
    return status == 0
  }

  /// Runs `body` with each number below `count` side by side, with 0 on this thread, and waits.
  package static func share(among count: Int, _ body: @escaping @Sendable (Int) -> Void) {
    let unfinished = Monitor(count)
    @Sendable func run(_ number: Int) {
      body(number)
      unfinished.change { $0 -= 1 }
    }
    let unstarted: [Int] = (1..<count).filter { number in !start { run(number) } }
    ([0] + unstarted).forEach(run)
    _ = unfinished.wait { $0 == 0 ? true : nil }
  }
}
