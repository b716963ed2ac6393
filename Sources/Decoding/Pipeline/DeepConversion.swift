import CDecoding
import Glibc
import Imaging

/// Converts PQ or HLG to sRGB from all of a picture's bits, since 8 would show bands.
package final class DeepConversion {
  /// For the decoders that convert their rows in C.
  package let handle: OpaquePointer

  /// Nil for a colour space that 8 bits are enough for.
  package init?(from space: ColourSpace?) {
    guard case .coded(let primaries, let transfer)? = space,
      let handle = fv_light_new(Int32(primaries), Int32(transfer))
    else { return nil }
    self.handle = handle
  }

  deinit { free(UnsafeMutableRawPointer(handle)) }

  /// `samples` are RGB or RGBA, not premultiplied, with `bitCount` bits in each 16.
  package func feed(
    _ resampler: Resampler, from samples: UnsafePointer<UInt8>, bytesPerRow: Int, hasAlpha: Bool,
    bitCount: Int
  ) throws(PictureError) {
    guard (8...16).contains(bitCount),
      fv_light_feed(
        handle, samples, bytesPerRow, hasAlpha ? 4 : 3, Int32(bitCount), resampler.handle)
    else { throw .damaged }
  }
}
