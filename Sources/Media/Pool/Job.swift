import Imaging
import Model

package struct DecodeRequest: Hashable, Sendable {
  package var source: Location
  package var rendition: Rendition

  package init(source: Location, rendition: Rendition) {
    self.source = source
    self.rendition = rendition
  }
}

/// The answer to one request.
package struct Decoded: Sendable {
  package var request: DecodeRequest
  package var result: Result<Picture, PictureError>

  package init(request: DecodeRequest, result: Result<Picture, PictureError>) {
    self.request = request
    self.result = result
  }

  package var byteCount: Int { (try? result.get())?.levels.reduce(0) { $0 + $1.byteCount } ?? 0 }
}

/// Each kind of work has its own threads, so that quick work never waits behind slow work.
enum Lane: CaseIterable, Sendable {
  case preview
  /// Every other request starts here. JPEGs, built-in pictures and cache hits end here too.
  case quick
  /// The formats of the two large helpers.
  case general
  /// One frame at a time, so that one helper keeps its place in the animation.
  case animation
}

/// A request that a thread has claimed.
struct Job: Sendable {
  enum Outcome: Sendable {
    case finished(Result<Picture, PictureError>)
    /// The file turned out to be of a format for a large helper.
    case needsGeneralLane(usesAllCores: Bool = false)
    case abandoned
  }

  enum Place: Sendable {
    case builtIn(String)
    case file(MediaFile)
  }

  let request: DecodeRequest
  let lane: Lane
  /// Tells it from other attempts at the same request.
  let serial: Int
  /// Where the picture is on this machine: the request's source, or what was downloaded for it.
  let location: Result<Place, PictureError>
  /// What else was wanted of the same picture when the job began.
  var otherRenditions: [Rendition] = []
  /// Whether all other work waits for it.
  var isFavoured: Bool = false
}
