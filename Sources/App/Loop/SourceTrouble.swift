import Model
import Web

/// Tells why a feed or a server gives nothing, nothing new or only a part. Nobody may be at the
/// screen, so each reason also goes to standard error, once.
struct SourceTrouble {
  private let isKiosk: Bool
  /// Of the latest snapshot.
  private var shortfall: Shortfall?
  private var isNoticeDue: Bool = false

  init(isKiosk: Bool) { self.isKiosk = isKiosk }

  mutating func follow(_ snapshot: Snapshot) {
    if case .failed(let reason) = snapshot.availability { Console.complainOnce(reason) }
    guard snapshot.shortfall != shortfall else { return }
    (shortfall, isNoticeDue) = (snapshot.shortfall, snapshot.shortfall != nil)
    if let shortfall { Console.complainOnce(shortfall.text) }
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
    return shortfall.map { Notice($0.text, isError: true) }
  }
}
