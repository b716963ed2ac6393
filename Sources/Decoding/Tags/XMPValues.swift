import CGLib
import Posix

/// Every word of every value in an XMP packet, however it is laid out. A rewriting must keep them.
package final class XMPValues {
  /// Attributes that are only syntax, or name the program that wrote the packet.
  private static let passedOver: [String] = [
    "xmlns", "xml:lang", "rdf:parseType", "rdf:about", "about", "x:xmptk", "x:xaptk",
  ]

  private var found: Set<String> = []
  private var hasRoot: Bool = false

  /// Nil for what isn't whole XML with RDF in it.
  package static func all(in packet: [UInt8]) -> Set<String>? {
    var callbacks = GMarkupParser()
    callbacks.start_element = { _, name, names, values, reader, _ in
      let reader: XMPValues = Unmanaged.fromOpaque(reader!).takeUnretainedValue()
      if String(cString: name!).hasSuffix("RDF") { reader.hasRoot = true }
      for index in (0...).prefix(while: { names![$0] != nil })
      where !XMPValues.passedOver.contains(where: String(cString: names![index]!).hasPrefix) {
        reader.found.formUnion(XMPValues.words(in: String(cString: values![index]!)))
      }
    }
    callbacks.text = { _, text, length, reader, _ in
      let bytes = UnsafeRawBufferPointer(start: text, count: Int(length))
      Unmanaged<XMPValues>.fromOpaque(reader!).takeUnretainedValue().found
        .formUnion(XMPValues.words(in: String(decoding: bytes, as: UTF8.self)))
    }
    let reader = XMPValues()
    let isWhole: Bool = callbacks.read(String(guessingEncodingOf: packet), into: reader)
    return isWhole && reader.hasRoot ? reader.found : nil
  }

  /// Without the white space, which writers escape each in their own way.
  package static func words(in text: String) -> [String] {
    text.utf8.split { $0 <= UInt8(ascii: " ") }.map { String(decoding: $0, as: UTF8.self) }
  }
}
