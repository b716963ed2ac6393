import CGLib
import Imaging
import Posix

/// Gathers an XMP packet's values as GLib's parser meets them, as attributes or as elements.
package final class XMPReader {
  private typealias Names = UnsafeMutablePointer<UnsafePointer<CChar>?>?

  private static let root: String = "http://www.w3.org/1999/02/22-rdf-syntax-ns#RDF"
  /// Of values for one property, and of prefixes in use at once.
  private static let countLimit: Int = 200

  private var values: [XMP.Property: [String]] = [:]
  private var prefixes: [(prefix: String, namespace: String, depth: Int)] = []
  private var depth: Int = 0
  /// Descriptions are the root's children, and properties theirs. What lies deeper may describe
  /// other files, such as the ingredients of a montage.
  private var rootDepth: Int?
  private var property: XMP.Property?

  /// For `XMP.init`. Of a packet that is damaged or cut short, what came before the fault counts.
  package static func records(in packet: [UInt8]) -> [[UInt8]] {
    let reader = XMPReader()
    reader.read(String(guessingEncodingOf: packet))
    return reader.values.flatMap { property, texts in
      texts.flatMap { [Array(property.rawValue.utf8), Array($0.utf8)] }
    }
  }

  private func read(_ text: String) {
    var callbacks = GMarkupParser()
    callbacks.start_element = { _, name, names, values, reader, _ in
      XMPReader.from(reader).begin(name!, attributes: names, values: values)
    }
    callbacks.end_element = { _, _, reader, _ in XMPReader.from(reader).end() }
    callbacks.text = { _, text, length, reader, _ in
      XMPReader.from(reader).note(UnsafeRawBufferPointer(start: text, count: Int(length)))
    }
    callbacks.read(text, into: self)
  }

  private static func from(_ pointer: UnsafeMutableRawPointer?) -> XMPReader {
    Unmanaged.fromOpaque(pointer!).takeUnretainedValue()
  }

  private func begin(_ name: UnsafePointer<CChar>, attributes: Names, values texts: Names) {
    depth += 1
    let level: Int = rootDepth.map { depth - $0 } ?? 0
    guard level <= 2 || property == nil, let attributes, let texts else { return }
    let count: Int = (0...).first { attributes[$0] == nil } ?? 0
    let names: [String] = (0..<count).map { String(cString: attributes[$0]!) }
    for (index, name) in names.enumerated() where name == "xmlns" || name.hasPrefix("xmlns:") {
      guard prefixes.count < Self.countLimit else { break }
      prefixes.append((String(name.dropFirst(6)), String(cString: texts[index]!), depth))
    }
    switch level {
    case 0: if expanded(String(cString: name)) == Self.root { rootDepth = depth }
    case 1:
      for (index, name) in names.enumerated() {
        if let known = XMP.Property(rawValue: expanded(name)) {
          add(String(cString: texts[index]!), to: known)
        }
      }
    case 2: property = XMP.Property(rawValue: expanded(String(cString: name)))
    default:
      // A motion photo's directory is the one structure that is looked into.
      let length: String = XMP.Property.itemLength.rawValue
      if expanded(String(cString: name)) == length { property = .itemLength }
      if let index = names.firstIndex(where: { expanded($0) == length }) {
        add(String(cString: texts[index]!), to: .itemLength)
      }
    }
  }

  private func end() {
    while prefixes.last?.depth == depth { prefixes.removeLast() }
    if depth == rootDepth { rootDepth = nil }
    if depth - 2 == rootDepth || property == .itemLength { property = nil }
    depth -= 1
  }

  private func note(_ text: UnsafeRawBufferPointer) {
    guard let property, text.contains(where: { $0 > UInt8(ascii: " ") }) else { return }
    add(String(decoding: text, as: UTF8.self), to: property)
  }

  private func add(_ text: String, to property: XMP.Property) {
    if values[property]?.count ?? 0 < Self.countLimit { values[property, default: []].append(text) }
  }

  /// The name with its namespace in place of its prefix.
  private func expanded(_ name: String) -> String {
    let colon: String.Index? = name.utf8.firstIndex(of: UInt8(ascii: ":"))
    let prefix = String(name[..<(colon ?? name.startIndex)])
    guard let namespace = prefixes.last(where: { $0.prefix == prefix })?.namespace else {
      return ""
    }
    return namespace + name[(colon.map(name.utf8.index(after:)) ?? name.startIndex)...]
  }
}
