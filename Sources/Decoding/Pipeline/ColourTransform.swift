import CDecoding
import Imaging
import Posix

/// What the numbers in a decoder's pixels mean.
package enum ColourSpace: Equatable, Sendable {
  /// Also for every picture that doesn't say.
  case sRGB
  /// An RGB or grey ICC profile.
  case profile([UInt8])
  /// ITU-T H.273 code points.
  case coded(primaries: Int, transfer: Int)
  /// As cameras mark it in EXIF, with no profile.
  case adobeRGB
  /// Inverted CMYK, with a profile that may be empty.
  case inks(profile: [UInt8])

  /// Copies a profile that a library holds; nil when there is none.
  package init?(profile: UnsafePointer<UInt8>?, length: Int) {
    guard profile != nil, length > 0 else { return nil }
    self = .profile(Array(UnsafeBufferPointer(start: profile, count: length)))
  }

  /// Of an RGB file: a PNG's code points count first, then its profile, then a camera's mark.
  package init(profile: ColourSpace?, tags: EmbeddedTags) {
    self =
      tags.codePoints.map { .coded(primaries: $0.primaries, transfer: $0.transfer) } ?? profile
      ?? (tags.exif?.isAdobeRGB == true ? .adobeRGB : .sRGB)
  }

  /// Converts in place to sRGB. It runs after resizing, when there are few pixels left.
  package func convert(_ bitmap: Bitmap, threadCount: Int = 1) {
    if self == .sRGB { return }
    if let transform = ColourTransform.shared(for: self) {
      transform.apply(to: bitmap, threadCount: threadCount)
    } else if case .inks = self {
      fv_colour_from_plain_inks(bitmap.pixels, bitmap.size.pixelCount)
    }
  }
}

/// A prepared conversion. Making one takes longer than decoding a preview, and a folder seldom
/// has more than a few profiles, so the latest are kept.
private final class ColourTransform: @unchecked Sendable {
  private typealias Entry = (space: ColourSpace, transform: ColourTransform?)
  private static let keptCount: Int = 8
  private static let recent: Monitor<[Entry]> = Monitor([])

  private let handle: OpaquePointer

  static func shared(for space: ColourSpace) -> ColourTransform? {
    if let known = recent.withLock({ $0.first { $0.space == space } }) {
      return known.transform
    }
    let transform = ColourTransform(space)
    recent.withLock { $0 = [(space, transform)] + $0.prefix(keptCount - 1) }
    return transform
  }

  private init?(_ space: ColourSpace) {
    let made: OpaquePointer? =
      switch space {
      case .sRGB: nil
      case .adobeRGB: fv_colour_from_adobe_rgb()
      case .profile(let bytes): fv_colour_new(bytes, bytes.count, false)
      case .inks(let bytes): bytes.isEmpty ? nil : fv_colour_new(bytes, bytes.count, true)
      case .coded(let primaries, let transfer):
        fv_colour_from_code_points(Int32(primaries), Int32(transfer))
      }
    guard let handle = made else { return nil }
    self.handle = handle
  }

  deinit { fv_colour_free(handle) }

  func apply(to bitmap: Bitmap, threadCount: Int) {
    let count: Int = bitmap.size.pixelCount
    if !bitmap.isOpaque { fv_unpremultiply(bitmap.pixels, count) }
    BackgroundThread.share(among: threadCount) { [self] (share: Int) in
      let (start, end): (Int, Int) = (
        count * share / threadCount, count * (share + 1) / threadCount
      )
      fv_colour_apply(handle, bitmap.pixels + start, end - start)
    }
    if !bitmap.isOpaque { fv_premultiply(bitmap.pixels, count) }
  }
}
