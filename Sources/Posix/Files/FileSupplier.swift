/// Fetches the bytes of a file that lie beyond its beginning, where only that is on this machine.
package protocol FileSupplier: Sendable {
  /// Of the whole file.
  var byteCount: Int { get }

  /// Blocks. The range lies inside the file.
  func bytes(in range: Range<Int>) throws(SupplyError) -> [UInt8]
}

package enum SupplyError: Error {
  case abandoned
  /// With a few words that fit a cell.
  case failed(String)
}
