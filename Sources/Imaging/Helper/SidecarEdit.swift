import Posix

/// One number to set in an XMP sidecar.
package struct SidecarEdit: Equatable, Sendable {
  package enum Field: Int, CaseIterable, Sendable {
    case rating, orientation

    package var property: XMP.Property { self == .rating ? .rating : .orientation }
  }

  /// Leaves room in a message for the packet to grow when it is laid out anew.
  package static let byteLimit: Int = HelperProtocol.messageByteLimit / 2

  /// Empty for a new sidecar.
  package let packet: [UInt8]
  package let field: Field
  package let value: Int

  package init(_ packet: [UInt8], setting field: Field, to value: Int) {
    self.packet = packet
    self.field = field
    self.value = value
  }

  init(from reader: inout ByteReader) throws(ByteReader.Malformed) {
    packet = try reader.run()
    field = try reader.choice(of: Field.allCases)
    value = try reader.number()
  }

  func write(to writer: inout ByteWriter) {
    writer.put(run: packet)
    writer.put(field.rawValue, value)
  }
}
