import Glibc
import Imaging
import Posix

/// The programs that decode.
package enum HelperKind: String, CaseIterable, Sendable {
  case jpeg = "fluidview-jpeg"
  case general = "fluidview-decoder"
  case player = "fluidview-player"

  init(for request: HelperRequest) {
    self =
      switch request {
      case .render(_, .video, _), .clip: .player
      case .render(_, let format, _) where format != .jpeg: .general
      case .editSidecar: .general
      default: .jpeg
      }
  }

  /// The one that was built or installed with this program.
  package var installedPath: FilePath? {
    guard let folder = FilePath("/proc/self/exe").resolved?.parent else { return nil }
    return [folder, folder.parent.appending("libexec/fluidview")]
      .map { $0.appending(rawValue) }
      .first { path in path.withCString { access($0, X_OK) } == 0 }
  }

  package var missing: PictureError { PictureError("\(rawValue) is missing") }

  /// Bytes that it may always use.
  var leastAllowance: Int { self == .jpeg ? 20 << 20 : 64 << 20 }

  /// Seconds that unwanted work gets to finish by itself, since a new helper has a price.
  var graceSeconds: Double { self == .jpeg ? 0 : 0.5 }

  /// How often a wait looks up to see whether it should give up.
  var glanceMilliseconds: Int32 { self == .jpeg ? 8 : 50 }
}
