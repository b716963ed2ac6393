import CDecoding
import Glibc
import Imaging

extension Confinement {
  /// Shuts this process in, for good. Call it before any thread starts.
  package static func enter(loadsLibraries: Bool) -> Confinement {
    chdir("/")
    return Confinement(
      hasLandlock: fv_confine_files(loadsLibraries), hasSeccomp: fv_confine_calls(loadsLibraries))
  }
}
