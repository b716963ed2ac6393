import CJansson

/// A value in a parsed JSON document. Owns a reference to jansson's node.
final class JSONValue {
  private let node: UnsafeMutablePointer<json_t>

  /// Takes UTF-8 without a byte order mark.
  init(parsing bytes: [UInt8]) throws(FeedError.Cause) {
    guard !bytes.isEmpty else { throw .empty }
    try JSONLimits.check(bytes)
    // As reals, integers of any length are accepted.
    let flags = Int(JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL)
    var problem = json_error_t()
    let parsed: UnsafeMutablePointer<json_t>? = bytes.withUnsafeBytes {
      json_loadb($0.bindMemory(to: CChar.self).baseAddress, $0.count, flags, &problem)
    }
    guard let parsed else {
      let detail: String = withUnsafeBytes(of: problem.text) {
        String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
      }
      throw .badJSON(
        TextPosition(line: Int(problem.line), column: max(Int(problem.column), 1)), detail: detail)
    }
    node = parsed
  }

  private init?(borrowing child: UnsafeMutablePointer<json_t>?) {
    guard let child else { return nil }
    node = json_incref(child)
  }

  deinit { json_decref(node) }

  var isNull: Bool { node.pointee.type == JSON_NULL }

  /// Nil for anything but an array.
  var elementCount: Int? { node.pointee.type == JSON_ARRAY ? json_array_size(node) : nil }

  var string: String? { string(cutAt: .max) }

  /// One of more than `limit` bytes is cut between two characters, and ends in an ellipsis.
  func string(cutAt limit: Int) -> String? {
    guard let start = json_string_value(node) else { return nil }
    let bytes: UnsafeRawBufferPointer = .init(start: start, count: json_string_length(node))
    guard bytes.count > limit else { return String(decoding: bytes, as: UTF8.self) }
    // The last character may have lost a byte, or an accent.
    return String(decoding: bytes.prefix(limit), as: UTF8.self).dropLast() + "…"
  }

  var number: Double? { node.pointee.type == JSON_REAL ? json_real_value(node) : nil }

  /// Nil for a missing key, and for anything but an object.
  subscript(key: String) -> JSONValue? { JSONValue(borrowing: json_object_get(node, key)) }

  subscript(index: Int) -> JSONValue? { JSONValue(borrowing: json_array_get(node, index)) }
}
