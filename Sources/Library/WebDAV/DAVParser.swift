import CExpat
import CLinux
import Glibc
import Posix

/// One `response` of a WebDAV listing.
struct DAVEntry: Equatable {
  /// As the server wrote it.
  var reference: String = ""
  var isFolder: Bool = false
  var byteCount: Int?
  /// Seconds since 1970.
  var modified: Int?
  var mediaType: String = ""
}

/// Reads the XML of a WebDAV listing, with Expat.
///
/// A document type declaration is refused, and with it every entity, inside the document or not.
final class DAVParser {
  enum Failure: Error, Equatable {
    case badXML(line: Int, detail: String)
    case notAListing
    case declaresEntities
    case nestedTooDeeply
    case tooManyEntries
  }

  static let entryLimit: Int = 200_000
  static let depthLimit: Int = 32
  /// Bytes of one element's text. A longer address couldn't be asked for.
  private static let textLimit: Int = 16_384
  private static let chunkLength: Int = 1 << 20
  /// Expat puts a space between a name's namespace and the rest, whatever its prefix was.
  private static let namespace: String = "DAV: "

  private let parser: XML_Parser
  private var entries: [DAVEntry] = []
  private var entry: DAVEntry = DAVEntry()
  private var isEntryMissing: Bool = false
  /// The elements that are open. Those of other namespaces are empty.
  private var open: [Substring] = []
  private var text: [UInt8] = []
  private var failure: Failure?

  static func entries(in file: some ByteSource) throws(Failure) -> [DAVEntry] {
    guard let parser = XML_ParserCreateNS(nil, CChar(UInt8(ascii: " "))) else { throw .notAListing }
    defer { XML_ParserFree(parser) }
    return try DAVParser(parser).read(file)
  }

  private init(_ parser: XML_Parser) {
    self.parser = parser
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetStartDoctypeDeclHandler(parser) { context, _, _, _, _ in
      DAVParser.from(context).stop(.declaresEntities)
    }
    XML_SetElementHandler(
      parser, { context, name, _ in DAVParser.from(context).begin(String(cString: name!)) },
      { context, _ in DAVParser.from(context).end() })
    XML_SetCharacterDataHandler(parser) { context, bytes, count in
      let reader: DAVParser = DAVParser.from(context)
      reader.text += UnsafeRawBufferPointer(start: bytes, count: Int(count))
        .prefix(DAVParser.textLimit - reader.text.count)
    }
  }

  private static func from(_ context: UnsafeMutableRawPointer?) -> DAVParser {
    Unmanaged.fromOpaque(context!).takeUnretainedValue()
  }

  private func read(_ file: some ByteSource) throws(Failure) -> [DAVEntry] {
    for offset in stride(from: 0, through: file.byteCount, by: Self.chunkLength) {
      var chunk: ArraySlice<UInt8> = file.read(at: offset, count: Self.chunkLength)[...]
      // A stray line in a PHP file comes out before the declaration, where XML allows none.
      if offset == 0 { chunk = chunk.drop { " \t\r\n".utf8.contains($0) } }
      let isLast: Int32 = offset + Self.chunkLength > file.byteCount ? 1 : 0
      let status: XML_Status = chunk.withUnsafeBytes {
        XML_Parse(
          parser, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32($0.count), isLast)
      }
      guard status == XML_STATUS_OK else {
        throw failure
          ?? .badXML(
            line: Int(fv_xml_line_number(parser)),
            detail: String(cString: XML_ErrorString(XML_GetErrorCode(parser))))
      }
    }
    return entries
  }

  private func stop(_ reason: Failure) {
    failure = failure ?? reason
    XML_StopParser(parser, 0)
  }

  private func begin(_ name: String) {
    open.append(name.hasPrefix(Self.namespace) ? name.dropFirst(Self.namespace.count) : "")
    text = []
    if open[0] != "multistatus" { stop(.notAListing) }
    if open.count > Self.depthLimit { stop(.nestedTooDeeply) }
  }

  /// A property that an entry lacks comes as an empty element, which changes nothing here.
  private func end() {
    defer { _ = open.popLast() }
    guard open.count >= 2, open[1] == "response" else { return }
    let value = String(decoding: text.withoutPadding, as: UTF8.self)
    switch (open.count, open[open.count - 1]) {
    case (2, _):
      if !isEntryMissing, !entry.reference.isEmpty { entries.append(entry) }
      (entry, isEntryMissing) = (DAVEntry(), false)
      if entries.count > Self.entryLimit { stop(.tooManyEntries) }
    case (3, "href"): entry.reference = value
    case (3, "status"): isEntryMissing = value.split(separator: " ").dropFirst().first?.first != "2"
    case (5, "getcontentlength"): entry.byteCount = Int(value).map { max(0, $0) } ?? entry.byteCount
    case (5, "getlastmodified"): entry.modified = Self.seconds(in: value) ?? entry.modified
    case (5, "getcontenttype") where !value.isEmpty: entry.mediaType = value.lowercased()
    case (6, "collection") where open[4] == "resourcetype": entry.isFolder = true
    default: break
    }
  }

  /// From "Sun, 14 Mar 2021 09:30:00 GMT".
  private static func seconds(in date: String) -> Int? {
    var parts = tm()
    return strptime(date, "%a, %d %b %Y %H:%M:%S", &parts) == nil ? nil : timegm(&parts)
  }
}
