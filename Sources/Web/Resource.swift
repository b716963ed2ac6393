/// What is asked of an address. The cache keeps each under a name of its own.
struct Resource: Hashable, Sendable {
  let address: WebAddress
  var part: Download.Part = .whole

  var name: String {
    switch part {
    case .whole: address.text
    case .listing: address.text + " listing"
    case .piece(let number, let version): "\(address.text) piece \(number) \(version ?? "")"
    }
  }

  /// True when its name holds the file's version, so that a saved copy can't be out of date.
  var isFixed: Bool { if case .piece(_, _?) = part { true } else { false } }
}
