import Posix

/// The logins of this run. They are held in memory only, and each goes to one origin.
package final class Keyring: Sendable {
  /// How a request proves who it is from.
  struct Access: Equatable {
    var login: String?
    /// Whether what is missing may be filled in from `~/.netrc`.
    var readsNetrc: Bool = false
    var usesDigest: Bool = false
  }

  private struct State {
    var origins: [String: Access] = [:]
    var addresses: [String: String] = [:]
  }

  private let state: Monitor<State> = Monitor(State())

  package init() {}

  /// For an address that the user gave: its login, or else `~/.netrc`, serves its whole origin.
  /// No other origin gets that file's entries, of which one may be a default for any host.
  package func admit(_ address: WebAddress) {
    state.withLock {
      var access: Access = $0.origins[address.origin] ?? Access()
      access.login = address.login ?? access.login
      access.readsNetrc = access.login?.utf8.contains(UInt8(ascii: ":")) != true
      $0.origins[address.origin] = access
    }
  }

  /// For an address in a feed. Returns its text, by which any login of its own is found again.
  package func note(_ address: WebAddress) -> String {
    if let login = address.login { state.withLock { $0.addresses[address.text] = login } }
    return address.text
  }

  /// For a request to `target`, which is `first` or where that has been redirected.
  func access(to target: WebAddress, from first: WebAddress) -> Access {
    state.withLock {
      var access: Access = $0.origins[target.origin] ?? Access()
      let carried: String? =
        target.origin == first.origin ? first.login ?? $0.addresses[first.text] : nil
      if let own = target.login ?? carried { (access.login, access.readsNetrc) = (own, false) }
      return access
    }
  }

  func useDigest(at address: WebAddress) {
    state.withLock { $0.origins[address.origin, default: Access()].usesDigest = true }
  }
}
