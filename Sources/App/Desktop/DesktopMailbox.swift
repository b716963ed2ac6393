import CDesktop
import Gallery
import Posix

/// Where the threads of the session bus and the screen reader leave their news for the loop.
final class DesktopMailbox: Sendable {
  struct News {
    /// Nil unless it has been told anew.
    var appearance: Appearance?
    var hasThemeAnswer: Bool = false
    var hasReader: Bool = false
    var isBridgeReady: Bool = false
    /// By the object's number. No action asks for the focus.
    var requests: [(number: UInt64, action: String?)] = []
  }

  private let news: Monitor<News> = Monitor(News())
  private let wake: @Sendable () -> Void

  init(wake: @escaping @Sendable () -> Void) { self.wake = wake }

  /// False where there is no session bus.
  func watchSession(withTheme: Bool) -> Bool {
    var listener = fv_session_listener(context: context, scheme: nil) { context, isRunning in
      DesktopMailbox.post(to: context) { $0.hasReader = isRunning }
    }
    if withTheme {
      listener.scheme = { context, scheme in
        DesktopMailbox.post(to: context) {
          $0.hasThemeAnswer = true
          guard scheme != FV_SCHEME_UNKNOWN else { return }
          $0.appearance = scheme == FV_SCHEME_DARK ? .dark : .light
        }
      }
    }
    return fv_watch_session(listener)
  }

  func startReader() {
    fv_start_reader(
      fv_reader_listener(
        context: context,
        ready: { context in DesktopMailbox.post(to: context) { $0.isBridgeReady = true } },
        act: { context, number, action in
          let name: String? = action.map { String(cString: $0) }
          DesktopMailbox.post(to: context) { $0.requests.append((number, name)) }
        },
        reminded: { context in DesktopMailbox.post(to: context) { _ in } }))
  }

  /// `deadline` is in `Uptime` seconds.
  func takeAppearance(until deadline: Double) -> Appearance? {
    news.wait(until: deadline) { $0.hasThemeAnswer ? .some($0.appearance.take()) : nil } ?? nil
  }

  func take() -> News {
    news.withLock { news in
      defer { (news.appearance, news.requests) = (nil, []) }
      return news
    }
  }

  /// Never released, since the threads last as long as the process.
  private var context: UnsafeMutableRawPointer { Unmanaged.passRetained(self).toOpaque() }

  private static func post(to context: UnsafeMutableRawPointer?, _ change: (inout News) -> Void) {
    guard let context else { return }
    let mailbox: DesktopMailbox = Unmanaged.fromOpaque(context).takeUnretainedValue()
    mailbox.news.change(change)
    mailbox.wake()
  }
}
