/// How a collection that opened falls short of what its source holds now. Each reason is one line.
package enum Shortfall: Equatable, Sendable {
  /// The source couldn't be asked, so this is what it held at an earlier time.
  case stale(reason: String)
  /// Some subfolders couldn't be listed. The name and the reason are those of the first.
  case partial(folderCount: Int, name: String, reason: String)

  package var text: String {
    switch self {
    case .stale(let reason): "Showing saved pictures. \(reason)"
    case .partial(1, let name, let reason): "Can't list “\(name)”. \(reason)"
    case .partial(let count, let name, let reason):
      "Can't list “\(name)” and \((count - 1).counting("other folder")). \(reason)"
    }
  }
}
