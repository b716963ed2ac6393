import CLinux
import Glibc
import Imaging
import Posix

/// A helper's end of the socket. A helper has no network, so the program fetches for it what it
/// reads of a file on a server.
struct ProgramLink: FileSupplier {
  let byteCount: Int

  func bytes(in range: Range<Int>) throws(SupplyError) -> [UInt8] {
    var (bytes, unused): ([UInt8], Int32) = ([], -1)
    while bytes.count < range.count {
      let count: Int = min(range.count - bytes.count, HelperProtocol.neededByteLimit)
      var writer = ByteWriter()
      writer.put(HelperProtocol.needsBytes, range.lowerBound + bytes.count, count)
      let part: [UInt8] = Self.send(writer.bytes) ? Self.receive(count, descriptor: &unused) : []
      guard part.count == count else { throw .abandoned }
      bytes += part
    }
    return bytes
  }

  static func send(_ bytes: [UInt8]) -> Bool {
    var rest: ArraySlice<UInt8> = bytes[...]
    while !rest.isEmpty {
      let sent: Int = rest.withUnsafeBytes {
        write(HelperProtocol.socket, $0.baseAddress, $0.count)
      }
      guard sent > 0 else { return false }
      rest = rest.dropFirst(sent)
    }
    return true
  }

  /// There are fewer once the program has gone.
  static func receive(_ count: Int, descriptor: inout Int32) -> [UInt8] {
    [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      while filled < count {
        let step: Int = fv_receive_descriptor(
          HelperProtocol.socket, buffer.baseAddress! + filled, count - filled, &descriptor)
        guard step > 0 else { return }
        filled += step
      }
    }
  }
}
