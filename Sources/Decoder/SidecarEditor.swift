import CExempi
import CGLib
import Decoding
import Imaging
import Posix

/// Sets one property of a sidecar, with exempi.
enum SidecarEditor {
  private static let isReady: Bool =
    xmp_init() && xmp_register_namespace(XMP.ownNamespace, "fluidview", nil)
  /// exempi would merge these into other properties, or rewrite them, so it sees them in disguise. Each
  /// is the start of a name.
  private static let aliases: [(prefix: String, names: String)] = [
    ("tiff", "Artist Copyright DateTime ImageDescription Software"),
    ("exif", "DateTimeDigitized GPSTimeStamp"),
    ("pdf", "Author BaseURL Creat ModDate Subject Title"),
    ("photoshop", "Author Caption Copyright Keywords Marked Title WebStatement"),
    ("png", "Author Copyright CreationTime Description ModificationTime Software Title"),
    ("xmp", "Author Description Format Keywords Locale Title"), ("xmpRights", "Copyright"),
    ("xmpDM", "copyright"),
  ]
  private static let disguise: String = "KeptByFluidview"

  /// Throws `damaged` rather than lose any of what the sidecar holds.
  static func carryOut(_ edit: SidecarEdit) throws(PictureError) -> [UInt8] {
    guard isReady, let tree = xmp_new_empty(), let text = xmp_string_new() else {
      throw .outOfMemory
    }
    defer {
      xmp_string_free(text)
      xmp_free(tree)
    }
    var kept: Set<String> = []
    if edit.packet.contains(where: { $0 > UInt8(ascii: " ") }) {
      let packet: String = disguised(withoutDeclaration(String(guessingEncodingOf: edit.packet)))
      guard let values = XMPValues.all(in: edit.packet), xmp_parse(tree, packet, packet.utf8.count)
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
    guard
      edit.value.map({ xmp_set_property(tree, namespace, name, String($0), 0) })
        ?? xmp_delete_property(tree, namespace, name),
      xmp_serialize(tree, text, form, 0)
    else { throw .damaged }
    let body: String = substituting([(disguise, "")], in: String(cString: xmp_string_cstr(text)))
    let result = Array(("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + body).utf8)
    // exempi passes over some faults in silence, and leaves out what it didn't understand.
    guard XMPValues.all(in: result)?.isSuperset(of: kept) == true else { throw .damaged }
    return result
  }

  /// It may name an encoding that the text no longer has.
  private static func withoutDeclaration(_ text: String) -> String {
    let rest: Substring = text.drop(while: \.isWhitespace)
    return String(rest.hasPrefix("<?xml ") ? rest.drop { $0 != ">" }.dropFirst() : rest)
  }

  private static func disguised(_ text: String) -> String {
    let pairs: [(String, String)] = aliases.flatMap { prefix, names in
      names.split(separator: " ").map { ("\(prefix):\($0)", "\(prefix):\(disguise)\($0)") }
    }
    return substituting(pairs, in: text)
  }

  private static func substituting(_ pairs: [(String, String)], in text: String) -> String {
    let buffer: UnsafeMutablePointer<GString> = g_string_new(text)
    defer { g_string_free(buffer, 1) }
    for (old, new) in pairs { g_string_replace(buffer, old, new, 0) }
    return String(cString: buffer.pointee.str)
  }
}
