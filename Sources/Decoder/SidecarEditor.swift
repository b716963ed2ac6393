import CExempi
import Decoding
import Imaging

/// Sets one property of a sidecar, with exempi.
enum SidecarEditor {
  private static let isReady: Bool = xmp_init()

  /// Throws `damaged` rather than lose any of what the sidecar holds.
  static func carryOut(_ edit: SidecarEdit) throws(PictureError) -> [UInt8] {
    guard isReady, let tree = xmp_new_empty(), let text = xmp_string_new() else {
      throw .outOfMemory
    }
    defer {
      xmp_string_free(text)
      xmp_free(tree)
    }
    // An XML declaration is only allowed at the very start.
    let packet: [CChar] = edit.packet.drop { (9...32).contains($0) }.map(
      CChar.init(truncatingIfNeeded:))
    var kept: Set<String> = []
    if !packet.isEmpty {
      guard let values = XMPValues.all(in: edit.packet), xmp_parse(tree, packet, packet.count)
      else { throw .damaged }
      kept = values
    }
    let property: String = edit.field.property.rawValue
    let name = String(property.split(separator: "/").last ?? "")
    let namespace = String(property.dropLast(name.count))
    if xmp_get_property(tree, namespace, name, text, nil) {
      kept.subtract(XMPValues.words(in: String(cString: xmp_string_cstr(text))))
    }
    let form = UInt32(XMP_SERIAL_OMITPACKETWRAPPER | XMP_SERIAL_USECOMPACTFORMAT)
    guard xmp_set_property(tree, namespace, name, String(edit.value), 0),
      xmp_serialize(tree, text, form, 0)
    else { throw .damaged }
    let result = Array(
      ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + String(cString: xmp_string_cstr(text))).utf8
    )
    // exempi passes over some faults in silence, and leaves out what it didn't understand.
    guard XMPValues.all(in: result)?.isSuperset(of: kept) == true else { throw .damaged }
    return result
  }
}
