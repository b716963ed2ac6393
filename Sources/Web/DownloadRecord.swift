import Posix

/// What is remembered about a download, to tell later whether it is still good.
package struct DownloadRecord: Equatable, Sendable {
  /// Where the redirects ended.
  package var finalAddress: WebAddress
  var entityTag: String?
  var lastModified: String?
  /// Seconds since 1970, until which the server needn't be asked.
  var expiry: Int
  /// Whether the server gave that time, or said to ask every time.
  var isPerishable: Bool = false
  /// Of the whole file, when this is a piece of it.
  package var totalByteCount: Int?

  /// Tells this state of the file from others. Apache's tag is weak for a file's first second.
  var version: String {
    let tag: Substring? = entityTag.map { $0.hasPrefix("W/") ? $0.dropFirst(2) : $0[...] }
    return "\(totalByteCount ?? 0) \(tag ?? "") \(lastModified ?? "")"
  }

  /// The headers that ask for the file only if it has changed.
  var conditions: [String] {
    [entityTag.map { "If-None-Match: \($0)" }, lastModified.map { "If-Modified-Since: \($0)" }]
      .compactMap { $0 }
  }
}

extension DownloadRecord {
  /// Raise it whenever the layout changes.
  private static let format: Int = 2

  /// Nil for bytes that are damaged, or belong to another address or another copy of the file.
  init?(decoding bytes: [UInt8], for resource: Resource, body: FileStamp) {
    var reader = ByteReader(bytes)
    guard (try? reader.run()) == Self.key(resource, body), let final = try? reader.run(),
      let finalAddress = WebAddress(String(decoding: final, as: UTF8.self)),
      let tag = try? reader.run(), let date = try? reader.run(),
      let expiry = try? reader.number(), let isPerishable = try? reader.flag(),
      let total = try? reader.number(in: 0 ... .max)
    else { return nil }
    self.init(
      finalAddress: finalAddress, entityTag: ResponseHeaders.validator(tag),
      lastModified: ResponseHeaders.validator(date), expiry: expiry, isPerishable: isPerishable,
      totalByteCount: total > 0 ? total : nil)
  }

  func encoded(for resource: Resource, body: FileStamp) -> [UInt8] {
    var writer = ByteWriter()
    writer.put(run: Self.key(resource, body))
    for text: String? in [finalAddress.text, entityTag, lastModified] {
      writer.put(run: Array((text ?? "").utf8))
    }
    writer.put(expiry, isPerishable ? 1 : 0, totalByteCount ?? 0)
    return writer.bytes
  }

  private static func key(_ resource: Resource, _ body: FileStamp) -> [UInt8] {
    var writer = ByteWriter()
    writer.put(format, body.byteCount, body.seconds, body.nanoseconds)
    return writer.bytes + resource.name.utf8
  }
}
