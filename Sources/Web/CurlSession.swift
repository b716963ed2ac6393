import CCurl

/// Owns a libcurl multi handle, which runs requests side by side and reuses their connections.
///
/// Only `interrupt` may be called from another thread.
final class CurlSession: @unchecked Sendable {
  /// Loaded on first use, and never written again.
  nonisolated(unsafe) private static let library: fv_curl? = {
    var functions = fv_curl()
    return fv_curl_load(&functions) ? functions : nil
  }()
  /// Seconds. libcurl wakes sooner by itself when one of its timers is due.
  private static let longestWait: Double = 1

  let curl: fv_curl
  let handle: UnsafeMutableRawPointer

  /// Nil when libcurl isn't installed.
  init?() {
    guard let curl = Self.library, let handle = curl.multi_init()
    else { return nil }
    self.curl = curl
    self.handle = handle
  }

  deinit { _ = curl.multi_cleanup(handle) }

  /// Moves what data there is to move, and returns how each request that has just ended did so.
  func advance() -> [UnsafeMutableRawPointer: CURLcode] {
    var ended: [UnsafeMutableRawPointer: CURLcode] = [:]
    var count: Int32 = 0
    _ = curl.multi_perform(handle, &count)
    while let message = curl.multi_info_read(handle, &count)?.pointee {
      if message.msg == CURLMSG_DONE { ended[message.easy_handle] = message.data.result }
    }
    return ended
  }

  /// Sleeps until there is something to advance, or an interruption, or for so many seconds.
  func wait(atMost seconds: Double) {
    _ = curl.multi_poll(
      handle, nil, 0, Int32(min(max(seconds, 0), Self.longestWait) * 1000) + 1, nil)
  }

  /// Ends the current wait, or else the next.
  func interrupt() { _ = curl.multi_wakeup(handle) }
}
