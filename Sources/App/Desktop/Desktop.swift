import CDesktop
import Gallery
import Posix

/// What the desktop's session says and asks: dark or light, and a screen reader's questions.
final class Desktop {
  /// Seconds for which the first frame waits on a slow bus or portal.
  private static let patience: Double = 0.03

  private let mailbox: DesktopMailbox
  private let isScripted: Bool
  private let awaitsTheme: Bool
  /// Nil until one has been running.
  private var reader: ScreenReader?

  /// Made before the window, so that its answers come while that opens.
  init(options: Options, wake: @escaping @Sendable () -> Void) {
    mailbox = DesktopMailbox(wake: wake)
    isScripted = options.script != nil
    let asksTheme: Bool = options.appearance == nil && !isScripted && !options.isKiosk
    awaitsTheme = mailbox.watchSession(withTheme: asksTheme) && asksTheme
  }

  /// For the first frame. Nil where the desktop has no wish, or a theme was given.
  func firstAppearance() -> Appearance? {
    awaitsTheme ? mailbox.takeAppearance(until: Uptime.now + Self.patience) : nil
  }

  /// Call it once SDL's queue is empty.
  func takeInputs() -> [Input] {
    let news: DesktopMailbox.News = mailbox.take()
    if news.hasReader, reader == nil {
      reader = ScreenReader(isScripted: isScripted)
      mailbox.startReader()
    }
    let requests: [Assistance] = reader?.take(news) ?? []
    return (news.appearance.map { [.appearance($0)] } ?? []) + requests.map(Input.assist)
  }

  /// Called after each drawn frame, and after each line of a script.
  func follow(_ gallery: Gallery, in window: Window) { reader?.follow(gallery, in: window) }

  func end() { reader?.withdraw() }
}
