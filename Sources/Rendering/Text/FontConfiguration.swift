import CFontconfig

/// Owns a fontconfig configuration, and asks it for faces.
package final class FontConfiguration {
  private let handle: OpaquePointer?

  private init(handle: OpaquePointer?) { self.handle = handle }

  deinit { if let handle { FcConfigDestroy(handle) } }

  /// The user's fonts and preferences. Takes several milliseconds.
  static func installed() -> FontConfiguration { .init(handle: FcInitLoadConfigAndFonts()) }

  /// A system with no fonts.
  static func empty() -> FontConfiguration { .init(handle: FcConfigCreate()) }

  func bestFace(families: [String], weight: FontWeight) -> FontFace? {
    withQuery(families: families, weight: weight) { query in
      var result: FcResult = FcResultNoMatch
      guard let match = FcFontMatch(handle, query, &result) else { return nil }
      defer { FcPatternDestroy(match) }
      return FontFace(pattern: match)
    }
  }

  /// Best first, without the faces that add no character to those before them.
  func rankedFaces(families: [String], weight: FontWeight) -> [FontFace] {
    withQuery(families: families, weight: weight) { query in
      var result: FcResult = FcResultNoMatch
      guard
        let set = FcFontSort(handle, query, FcTrue, nil, &result)
      else { return nil }
      defer { FcFontSetDestroy(set) }
      return UnsafeBufferPointer(start: set.pointee.fonts, count: Int(set.pointee.nfont))
        .compactMap { $0.flatMap(FontFace.init(pattern:)) }
    } ?? []
  }

  private func withQuery<Value>(
    families: [String], weight: FontWeight, _ body: (OpaquePointer) -> Value?
  ) -> Value? {
    guard let handle, let query = FcPatternCreate() else {
      return nil
    }
    defer { FcPatternDestroy(query) }
    for family in families { FcPatternAddString(query, FC_FAMILY, family) }
    FcPatternAddInteger(query, FC_WEIGHT, Self.fontconfigWeight(weight))
    FcConfigSubstitute(handle, query, FcMatchPattern)
    FcDefaultSubstitute(query)
    return body(query)
  }

  private static func fontconfigWeight(_ weight: FontWeight) -> Int32 {
    switch weight {
    case .regular: FC_WEIGHT_REGULAR
    case .semibold: FC_WEIGHT_SEMIBOLD
    case .bold: FC_WEIGHT_BOLD
    }
  }
}
