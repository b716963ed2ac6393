import Posix

/// What is remembered about a download, to tell later whether it is still good.
package struct DownloadRecord: Equatable, Sendable {
  /// Where the redirects ended.
  package var finalAddress: WebAddress
  var entityTag: String?
  var lastModified: String?
  /// Seconds since 1970, until which the server needn't be asked.
  var expiry: Int

  /// The headers that ask for the file only if it has changed.
  var conditions: [String] {
    [entityTag.map { "If-None-Match: \($0)" }, lastModified.map { "If-Modified-Since: \($0)" }]
      .compactMap { $0 }
  }
}

extension DownloadRecord {
  /// Raise it whenever the layout changes.
  private static let version: Int = 1

  /// Nil for bytes that are damaged, or belong to another address or another copy of the file.
  init?(decoding bytes: [UInt8], for address: WebAddress, body: FileStamp) {
    var reader = ByteReader(bytes)
    guard (try? reader.run()) == Self.key(address, body), let final = try? reader.run(),
      let finalAddress = WebAddress(String(decoding: final, as: UTF8.self)),
      let tag = try? reader.run(), let date = try? reader.run(),
      let expiry = try? reader.number()
    else { return nil }
    self.init(
      finalAddress: finalAddress, entityTag: ResponseHeaders.validator(tag),
      lastModified: ResponseHeaders.validator(date), expiry: expiry)
  }

  func encoded(for address: WebAddress, body: FileStamp) -> [UInt8] {
    var writer = ByteWriter()
    writer.put(run: Self.key(address, body))
    for text in [finalAddress.text, entityTag, lastModified] {
      writer.put(run: Array((text ?? "").utf8))
    }
    writer.put(expiry)
    return writer.bytes
  }

  private static func key(_ address: WebAddress, _ body: FileStamp) -> [UInt8] {
    var writer = ByteWriter()
    writer.put(version, body.byteCount, body.seconds, body.nanoseconds)
    return writer.bytes + address.text.utf8
  }
}
