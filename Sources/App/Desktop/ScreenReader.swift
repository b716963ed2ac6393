import CDesktop
import Gallery
import Posix

/// Keeps a screen reader's outline up to date, and turns its requests into input.
final class ScreenReader {
  /// The least seconds from one outline to the next, so that most frames of a motion make none.
  private static let interval: Double = 0.1

  private let isScripted: Bool
  private var isListening: Bool = false
  private var forwardsKeys: Bool = false
  private var announcer: Announcer = Announcer()
  private var publisher: OutlinePublisher = OutlinePublisher()
  private var window: Window?
  private var outline: Outline?
  /// The latest frame, while its outline waits for `due`, which is in `Uptime` seconds.
  private var waiting: Gallery?
  private var due: Double = 0

  init(isScripted: Bool) { self.isScripted = isScripted }

  func take(_ news: DesktopMailbox.News) -> [Assistance] {
    guard news.hasReader, news.isBridgeReady else {
      withdraw()
      return []
    }
    guard exchange(&isListening, with: true) else {
      // A script's keys are its own, and each of its lines brings an outline.
      guard !isScripted else { return [] }
      if !exchange(&forwardsKeys, with: true) { fv_forward_keys() }
      return [.attend]
    }
    if Uptime.now >= due, let gallery = waiting { describe(gallery) }
    // A window is moved, or gains the keyboard, with no frame drawn.
    publish()
    return news.requests.compactMap { request in
      guard let id = publisher.id(of: request.number) else { return nil }
      guard let action = request.action else { return .focus(id) }
      return Command(rawValue: action).map { .perform($0, on: id) }
    }
  }

  func follow(_ gallery: Gallery, in window: Window) {
    guard isListening else { return }
    self.window = window
    let delay: Double = isScripted ? 0 : due - Uptime.now
    if delay <= 0 {
      describe(gallery)
      publish()
    } else if exchange(&waiting, with: gallery) == nil {
      fv_remind(UInt32(delay * 1000) + 2)
    }
  }

  func withdraw() {
    guard exchange(&isListening, with: false) else { return }
    (outline, waiting, announcer) = (nil, nil, Announcer())
    publisher.withdraw()
  }

  private func describe(_ gallery: Gallery) {
    (waiting, due) = (nil, Uptime.now + Self.interval)
    announcer.follow(gallery)
    var new: Outline = gallery.outline
    if let latest = announcer.latest { new.window.children.append(latest) }
    outline = new
  }

  private func publish() {
    if let outline, let window { publisher.publish(outline, at: Placement(of: window)) }
  }
}
