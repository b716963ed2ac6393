@testable import App
@testable import Decoding
@testable import Library
@testable import Model
@testable import Posix
@testable import Web

extension FuzzTarget {
  private static let base = WebAddress("http://a.test/b/c?d")

  private init(texts: String..., run: @escaping @Sendable ([UInt8]) -> Void) {
    self.init(seeds: texts.map { Array($0.utf8) }, run: run)
  }

  /// Sidecars, names, dates, addresses and a server's headers.
  static let text = FuzzTarget(
    texts: """
      <x:xmpmeta xmlns:x="adobe:ns:meta/"><r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
      <r:Description xmlns:dc="http://purl.org/dc/elements/1.1/" dc:title="a &amp; b">
      <dc:subject><r:Bag><r:li>Pier</r:li></r:Bag></dc:subject></r:Description></r:RDF></x:xmpmeta>
      """,
    "a 2018-03-04 at 1.15.00 PM", "PXL_20240131_070000123(1)-edited.jpg",
    "2024-01-31T07:00:00.2+09:00",
    "https://me@[::1]:8/a/../b%2F.jpg?x=1#y", "file:///a%20b/%C3%A9.jpg", "ETag: W/\"abc\"",
    "Cache-Control: max-age=92", "XDG_PICTURES_DIR=\"$HOME/a \\\"b\"\r\n"
  ) { bytes in
    let (string, name) = (
      String(guessingEncodingOf: bytes), FilePath(bytes: bytes.filter { $0 != 0 })
    )
    _ = (XMPReader.records(in: bytes), SearchText(string), BodyKind(head: bytes))
    _ = (FileNameHint(name), TakeoutName.cut(name), TakeoutName.standIns(for: name))
    check(NameDate.find(in: name))
    check(ShotDate(text: string))
    if let address = WebAddress(string, relativeTo: base) {
      precondition(address.text.utf8.allSatisfy { $0 > 0x20 && $0 != 0x7F })
      precondition(WebAddress(address.text(with: address.login)) == address)
      precondition(WebAddress(address.text)?.login == nil)
    }
    if let login = Netrc(Array("default password ".utf8) + bytes).login(at: "a.test", user: nil) {
      precondition(login.utf8.allSatisfy { $0 > 0x20 && !"@/?#".utf8.contains($0) })
    }
    if let path = FileURI.decode(bytes) {
      precondition(FileURI.decode(Array(FileURI.encode(path).utf8)) == path)
    }
    var headers = ResponseHeaders()
    headers.read(line: bytes)
    precondition((0...ResponseHeaders.longestLifetime).contains(headers.lifetime))
    precondition(
      PicturesFolder.picturesSetting(in: bytes, home: FilePath("/h"))?.isAbsolute != false)
  }

  static let feeds = FuzzTarget(
    texts: #"["file:///a", {"image": "/b", "thumbnail": "file://c/d"}]"#,
    #"""
    {"title": "é\n", "items": [{"image": "a.jpg", "title": "b", "subtitle": "c", "date": "2024-01-31",
    "description": "d", "width": 3, "height": 2e0}]}
    """#
  ) { bytes in
    guard let base else { preconditionFailure() }
    _ = try? FeedParser(origin: .folder(FilePath("/a")), defaultTitle: "").contents(from: bytes)
    guard let contents = try? FeedParser(origin: .web(base), defaultTitle: "").contents(from: bytes)
    else { return }
    for index in 0..<contents.count {
      for case .file? in [contents[index].primary, contents[index].thumbnail] {
        preconditionFailure("A remote feed named a file")
      }
    }
  }

  static let listings = FuzzTarget(
    texts: """
      <?xml version="1.0"?><d:multistatus xmlns:d="DAV:"><d:response><d:href>/a/</d:href><d:propstat><d:prop>
      <d:resourcetype><d:collection/></d:resourcetype></d:prop></d:propstat></d:response><d:response>
      <d:href>http://a.test/a/b%20%23.jpg</d:href><d:propstat><d:prop><d:getcontentlength>3</d:getcontentlength>
      <d:getlastmodified>Sun, 14 Mar 2021 09:30:00 GMT</d:getlastmodified></d:prop></d:propstat></d:response>
      </d:multistatus>
      """
  ) { bytes in
    guard let entries = try? DAVParser.entries(in: bytes) else { return }
    for shot in DAVFolder(entries, path: "/a/").shots(at: "http://a.test/a/") {
      let uri: String = shot.asset.primary.uri
      precondition(uri.hasPrefix("http://a.test/a/") && uri.count { $0 == "/" } == 4)
      _ = shot.asset.listedStamp.flatMap(LocalTime.init)
    }
  }

  /// Script lines, the config file and the command line.
  static let commands = FuzzTarget(
    texts: "drag 1 2 3 4 0.5", "pinch 1 2 3 4 1", "mouse down 1 2 ctrl", "key ctrl+shift+a",
    "resize 100 100", "wait 1 # a", "do next", "down 1 2 3", "wheel 0 1 ctrl", "shot a b.png",
    "-rn 3 --size=390x844 --scale 2 --columns 4 --sort size --script - a", "swipe 1 2 3 4 1",
    "-g 800x600+1-2 --no-mute -n a.jpg",
    "[options]\ntheme=light\nmute=no\n[keys]\nalt+d=trash\nN=none\n[actions]\ne=gimp"
  ) { bytes in
    _ = try? Options(ConfigFile(bytes, name: ""), beneath: Options()).settings
    _ = try? ScriptCommand.parse(bytes)
    let arguments = bytes.filter { $0 != 0 }.split(separator: 32).map(Array.init)
    guard let options = try? Options(arguments: arguments) else { return }
    precondition(
      options.windowSize.width >= 64 && options.scale ?? 1 >= 0.5 && options.columns ?? 1 > 0)
  }
}
