import Model
import Web

/// Tells why a feed or a server gives nothing, or nothing new. Nobody may be at the screen, so each
/// reason also goes to standard error, once.
struct SourceTrouble {
  private let isKiosk: Bool
  /// Of the latest snapshot, if that is stale.
  private var staleText: String?
  private var isNoticeDue: Bool = false

  init(isKiosk: Bool) { self.isKiosk = isKiosk }

  mutating func follow(_ snapshot: Snapshot) {
    if case .failed(let reason) = snapshot.availability { Console.complainOnce(reason) }
    let text: String? = snapshot.staleReason.map { "Showing saved pictures. \($0)" }
    guard text != staleText else { return }
    (staleText, isNoticeDue) = (text, text != nil)
    text.map(Console.complainOnce)
  }

  /// A kiosk skips the pictures that fail, which may be all of them. Only the server is named, since
  /// the rest of an address may hold a secret.
  func follow(_ facts: PhotoFacts, of id: AssetID, in snapshot: @autoclosure () -> Snapshot) {
    guard isKiosk, let reason = facts.failure,
      case .remote(let address)? = snapshot().asset(id)?.primary,
      let server = WebAddress(address)?.server
    else { return }
    Console.complainOnce("can't show a picture from \(server): \(reason)")
  }

  /// It waits for a slideshow to end.
  mutating func takeNotice(isPresenting: Bool) -> Notice? {
    guard isNoticeDue, !isPresenting else { return nil }
    isNoticeDue = false
    return staleText.map { Notice($0, isError: true) }
  }
}
