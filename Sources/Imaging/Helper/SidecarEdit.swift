import Posix

/// One number to set in an XMP sidecar.
package struct SidecarEdit: Equatable, Sendable {
  package enum Field: Int, CaseIterable, Sendable {
    case rating, orientation, ownOrientation

    package var property: XMP.Property { [.rating, .orientation, .ownOrientation][rawValue] }
  }

  /// Leaves room in a message for the packet to grow when it is laid out anew.
  package static let byteLimit: Int = HelperProtocol.messageByteLimit / 2

  /// Empty for a new sidecar.
  package let packet: [UInt8]
  package let field: Field
  /// Nil takes the property out.
  package let value: Int?

  package init(_ packet: [UInt8], setting field: Field, to value: Int?) {
    self.packet = packet
    self.field = field
    self.value = value
  }

  init(from reader: inout ByteReader) throws(ByteReader.Malformed) {
    packet = try reader.run()
    field = try reader.choice(of: Field.allCases)
    let (hasValue, number) = (try reader.flag(), try reader.number())
    value = hasValue ? number : nil
  }

  func write(to writer: inout ByteWriter) {
    writer.put(run: packet)
    writer.put(field.rawValue, value == nil ? 0 : 1, value ?? 0)
  }
}
