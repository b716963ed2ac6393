import Glibc

/// A value behind a lock, with a condition on which threads wait for it to change.
@usableFromInline package final class Monitor<State>: @unchecked Sendable {
  @usableFromInline var state: State
  @usableFromInline let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
  @usableFromInline let condition: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)

  package init(_ state: State) {
    self.state = state
    var attributes = pthread_condattr_t()
    pthread_condattr_init(&attributes)
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC)
    pthread_cond_init(condition, &attributes)
    pthread_condattr_destroy(&attributes)
    pthread_mutex_init(mutex, nil)
  }

  deinit {
    pthread_cond_destroy(condition)
    pthread_mutex_destroy(mutex)
    condition.deallocate()
    mutex.deallocate()
  }

  @inlinable package func withLock<Value>(_ body: (inout State) -> Value) -> Value {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return body(&state)
  }

  /// Like `withLock`, and then wakes every thread that waits.
  @inlinable package func change<Value>(_ body: (inout State) -> Value) -> Value {
    defer { pthread_cond_broadcast(condition) }
    return withLock(body)
  }

  /// Runs `attempt` now and after each change, until it gives a value.
  /// Returns nil once `deadline`, in `Uptime` seconds, has passed.
  @inlinable package func wait<Value>(
    until deadline: Double? = nil, for attempt: (inout State) -> Value?
  )
    -> Value?
  {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    while true {
      if let value = attempt(&state) { return value }
      if let deadline {
        let seconds = Int(deadline)
        var time = timespec(
          tv_sec: seconds, tv_nsec: Int((deadline - Double(seconds)) * 1e9))
        if pthread_cond_timedwait(condition, mutex, &time) == ETIMEDOUT { return attempt(&state) }
      } else {
        pthread_cond_wait(condition, mutex)
      }
    }
  }
}
