import Foundation

package struct HTTPRequest: Sendable {
  package let method: String
  /// The path and query, as they were sent.
  package let target: String
  /// By name in lower case.
  package let headers: [String: String]

  init?(head: String) {
    let lines = head.components(separatedBy: "\r\n")
    let words = lines[0].split(separator: " ")
    guard words.count == 3 else { return nil }
    (method, target) = (String(words[0]), String(words[1]))
    let fields = lines.dropFirst().map { $0.split(separator: ":", maxSplits: 1) }
      .filter { $0.count == 2 }
      .map { ($0[0].lowercased(), $0[1].trimmingCharacters(in: .whitespaces)) }
    headers = Dictionary(fields) { first, _ in first }
  }
}

package struct HTTPResponse: Sendable {
  package enum Delivery: Equatable, Sendable {
    case whole
    /// Promises the whole body, and hangs up after half.
    case cutShort
    /// In pieces, spread over so many seconds.
    case slow(seconds: Double)
    /// Sends nothing until the server is told to release it.
    case held
    /// Repeats the body for ever.
    case endless
  }

  package var status: Int
  package var headers: [String: String]
  package var body: [UInt8]
  package var delivery: Delivery

  package init(
    status: Int = 200, headers: [String: String] = [:], body: [UInt8] = [],
    delivery: Delivery = .whole
  ) {
    self.status = status
    self.headers = headers
    self.body = body
    self.delivery = delivery
  }

  package static func text(
    _ text: String, headers: [String: String] = [:], delivery: Delivery = .whole
  ) -> HTTPResponse {
    HTTPResponse(headers: headers, body: Array(text.utf8), delivery: delivery)
  }

  package static func redirect(to location: String) -> HTTPResponse {
    HTTPResponse(status: 302, headers: ["Location": location])
  }

  var head: [UInt8] {
    var fields = headers
    fields["Connection"] = "close"
    if delivery != .endless { fields["Content-Length"] = String(body.count) }
    let lines = fields.map { "\($0.key): \($0.value)\r\n" }.joined()
    return Array("HTTP/1.1 \(status) Status\r\n\(lines)\r\n".utf8)
  }
}
