import CZlib
import Imaging

extension [UInt8] {
  /// A PNG's compressed text, as far as it can be read.
  package var inflated: [UInt8] {
    [UInt8](unsafeUninitializedCapacity: EmbeddedTags.byteLimit) { buffer, filled in
      var length = uLongf(buffer.count)
      let status: Int32 = uncompress(buffer.baseAddress, &length, self, uLong(count))
      filled = status == Z_MEM_ERROR ? 0 : Int(length)
    }
  }
}
