import CFontconfig

/// One installed face, as fontconfig describes it. A catalog makes one object for each.
final class FontFace: Hashable {
  let path: String
  /// Which face of a collection, and which instance of a variable font.
  let index: Int
  let isColor: Bool
  /// True for a face that has only bitmaps of a fixed size, as colour emoji do.
  let hasFixedSize: Bool
  private let characters: OpaquePointer

  /// Nil for a face that can't be drawn at any size asked.
  init?(pattern: OpaquePointer) {
    var file: UnsafeMutablePointer<FcChar8>?
    var characterSet: OpaquePointer?
    var faceIndex: Int32 = 0
    var color: FcBool = FcFalse
    var outline: FcBool = FcTrue
    FcPatternGetString(pattern, FC_FILE, 0, &file)
    FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characterSet)
    FcPatternGetInteger(pattern, FC_INDEX, 0, &faceIndex)
    FcPatternGetBool(pattern, FC_COLOR, 0, &color)
    FcPatternGetBool(pattern, FC_OUTLINE, 0, &outline)
    guard let file, let characterSet,
      outline != FcFalse || color != FcFalse
    else { return nil }
    path = String(cString: file)
    index = Int(faceIndex)
    isColor = color != FcFalse
    hasFixedSize = outline == FcFalse
    characters = FcCharSetCopy(characterSet)
  }

  deinit { FcCharSetDestroy(characters) }

  func has(_ scalar: Unicode.Scalar) -> Bool {
    FcCharSetHasChar(characters, scalar.value) != FcFalse
  }

  static func == (left: FontFace, right: FontFace) -> Bool { left === right }

  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
