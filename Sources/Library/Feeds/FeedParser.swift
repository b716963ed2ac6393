import Model
import Posix
import Web

/// Turns a feed's JSON into assets. It forgives whatever is wrong with a single item.
struct FeedParser {
  /// What relative addresses resolve against, which also decides whether files may be named.
  enum Origin {
    case folder(FilePath)
    case web(WebAddress)
  }

  static let byteLimit: Int = 32 << 20
  static let itemLimit: Int = 100_000
  /// In bytes: of a title, subtitle or date, and of a description.
  static let captionLimit: Int = 1000
  static let descriptionLimit: Int = 20_000
  /// Past any address that opens, so one that is cut is still refused.
  private static let addressLimit: Int = 16_384
  private static let wideByteOrderMarks: [[UInt8]] = [[0xFF, 0xFE], [0xFE, 0xFF]]

  let origin: Origin
  /// For a feed that has no title.
  let defaultTitle: String
  /// Takes the logins in the feed's addresses, which go no further.
  var keyring: Keyring = Keyring()

  func contents(from file: some ByteSource) throws(FeedError.Cause) -> Contents {
    guard file.byteCount <= Self.byteLimit else { throw .tooLarge }
    let head: [UInt8] = file.read(at: 0, count: BodyKind.headLength)
    if Self.wideByteOrderMarks.contains(where: head.starts(with:)) { throw .notUTF8 }
    let root = try JSONValue(
      parsing: file.read(at: head.byteOrderMarkLength, count: file.byteCount))
    let list: JSONValue = root["items"] ?? root
    guard let count = list.elementCount ?? (list !== root && list.isNull ? 0 : nil)
    else { throw .noItemList }
    guard count <= Self.itemLimit else { throw .tooManyItems }
    return Contents(
      title: text(of: root["title"]) ?? defaultTitle,
      assets: (0..<count).map { asset(from: list[$0]) })
  }

  private func asset(from entry: JSONValue?) -> Asset {
    let image: String = address(in: entry?["image"] ?? entry)
    return Asset(
      // The downloader refuses all but web addresses, so the item keeps its place and says why.
      location(for: image) ?? .remote(Logins.hidden(inFaulty: image)),
      thumbnail: location(for: address(in: entry?["thumbnail"])),
      title: text(of: entry?["title"]), subtitle: text(of: entry?["subtitle"]),
      date: text(of: entry?["date"]), text: text(of: entry?["text"], limit: Self.descriptionLimit))
  }

  /// Without the white space around it; empty when there is none.
  private func address(in value: JSONValue?) -> String {
    String(
      decoding: (value?.string(cutAt: Self.addressLimit) ?? "").utf8.withoutPadding, as: UTF8.self)
  }

  /// A title such as 1984 often arrives as a number.
  private func text(of value: JSONValue?, limit: Int = captionLimit) -> String? {
    if let number = value?.number {
      return Int(exactly: number).map(String.init) ?? "\(number)"
    }
    return value?.string(cutAt: limit).flatMap { $0.isEmpty ? nil : $0 }
  }

  private func location(for address: String) -> Location? {
    guard !address.isEmpty else { return nil }
    switch origin {
    case .web(let base):
      return WebAddress(address, relativeTo: base).map { .remote(keyring.note($0)) }
    case .folder(let folder):
      if let web = WebAddress(address) { return .remote(keyring.note(web)) }
      return path(for: address, in: folder).map { .file($0.absolute) }
    }
  }

  /// Files have no query or fragment, so `?` and `#` are part of the name.
  private func path(for address: String, in folder: FilePath) -> FilePath? {
    guard WebAddress.scheme(of: address) == nil else { return FileURI.decode(Array(address.utf8)) }
    guard !address.utf8.starts(with: "//".utf8) else { return nil }
    let start: String =
      address.utf8.first == FilePath.separator ? "file://" : FileURI.encode(folder)
    return FileURI.decode(Array((start + "/" + address).utf8))
  }
}
