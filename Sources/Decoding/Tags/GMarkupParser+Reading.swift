import CGLib

extension GMarkupParser {
  /// Calls back with `reader` until the text ends or has a fault. Returns whether it was whole.
  @discardableResult func read(_ text: String, into reader: AnyObject) -> Bool {
    withUnsafePointer(to: self) {
      let context: OpaquePointer = g_markup_parse_context_new(
        $0, G_MARKUP_TREAT_CDATA_AS_TEXT, Unmanaged.passUnretained(reader).toOpaque(), nil)
      defer { g_markup_parse_context_free(context) }
      return g_markup_parse_context_parse(context, text, text.utf8.count, nil) != 0
        && g_markup_parse_context_end_parse(context, nil) != 0
    }
  }
}
