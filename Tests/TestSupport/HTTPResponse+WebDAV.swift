extension HTTPResponse {
  /// What WebDAV says of a folder. A name that ends in a slash is a subfolder's.
  package static func listing(of folder: String, _ names: [String]) -> HTTPResponse {
    let responses = ([""] + names).map {
      let type = $0.isEmpty || $0.hasSuffix("/") ? "<d:collection/>" : ""
      return """
        <d:response><d:href>\(folder)\($0)</d:href><d:propstat><d:prop>\
        <d:resourcetype>\(type)</d:resourcetype></d:prop></d:propstat></d:response>
        """
    }
    let text = "<d:multistatus xmlns:d=\"DAV:\">\(responses.joined())</d:multistatus>"
    return HTTPResponse(status: 207, body: Array(text.utf8))
  }

  /// The part of a file that a request's `Range` names, or else all of it.
  package static func range(of file: [UInt8], for request: HTTPRequest, version: String = "1")
    -> HTTPResponse
  {
    var headers = ["ETag": "\"\(version)\""]
    let ends = request.headers["range"]?.split { !$0.isNumber }.compactMap { Int($0) } ?? []
    guard ends.count == 2 else { return HTTPResponse(headers: headers, body: file) }
    let last = min(ends[1], file.count - 1)
    headers["Content-Range"] = "bytes \(ends[0])-\(last)/\(file.count)"
    return HTTPResponse(status: 206, headers: headers, body: Array(file[ends[0]...last]))
  }
}
