import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Web

@Suite struct WebDAVListingTests {
  private func entries(_ text: String) throws(DAVParser.Failure) -> [DAVEntry] {
    try DAVParser.entries(in: Array(text.utf8))
  }

  private func listing(_ body: String) -> String {
    "<multistatus xmlns='DAV:'>\(body)</multistatus>"
  }

  private func folder(_ references: String..., path: String = "/a/") -> DAVFolder {
    DAVFolder(references.map { DAVEntry(reference: $0, isFolder: $0.hasSuffix("/")) }, path: path)
  }

  private func uris(_ folder: DAVFolder) -> [String] {
    folder.shots(at: "http://h/a/").map(\.asset.primary.uri)
  }

  @Test(arguments: ["", "\u{FEFF}", "\r\n "]) func anyPrefixWillDoAndOtherNamespacesAreIgnored(
    start: String
  ) throws {
    let text = """
      <?xml version="1.0"?><D:multistatus xmlns:D="DAV:" xmlns:o="other"><D:response xmlns:lp1="DAV:">
        <D:href>
          /a/b&amp;c.jpg
        </D:href><o:href>/elsewhere</o:href>
        <D:propstat><D:prop><lp1:getcontentlength>12</lp1:getcontentlength><o:getcontentlength>9</o:getcontentlength>
          <lp1:getlastmodified>Sun, 14 Mar 2021 09:30:00 GMT</lp1:getlastmodified></D:prop></D:propstat>
        <D:propstat><D:prop><D:getcontentlength/><D:resourcetype/></D:prop><D:status>HTTP/1.1 404 No</D:status></D:propstat>
      </D:response><D:response><D:href>/a/gone.jpg</D:href><D:status>HTTP/1.1 404 No</D:status></D:response>
      </D:multistatus>
      """
    #expect(
      try entries(start + text) == [
        DAVEntry(reference: "/a/b&c.jpg", byteCount: 12, modified: 1_615_714_200)
      ])
  }

  @Test(arguments: ["<!ENTITY a SYSTEM 'file:///missing'>", "<!ENTITY b 'x'><!ENTITY a '&b;&b;'>"])
  func entitiesAreRefused(declaration: String) {
    #expect(throws: DAVParser.Failure.declaresEntities) {
      try entries(
        "<!DOCTYPE multistatus [\(declaration)]>" + listing("<response><href>&a;</href></response>")
      )
    }
  }

  @Test func whatIsNoListingOrPastALimitIsRefused() {
    #expect(throws: DAVParser.Failure.notAListing) { try entries("<multistatus/>") }
    #expect(throws: DAVParser.Failure.self) { try entries(String(listing("").dropLast())) }
    #expect(throws: DAVParser.Failure.nestedTooDeeply) {
      try entries(listing(String(repeating: "<a>", count: 40)))
    }
    #expect(throws: DAVParser.Failure.tooManyEntries) {
      try entries(
        listing(
          String(repeating: "<response><href>a</href></response>", count: DAVParser.entryLimit + 1))
      )
    }
  }

  @Test func everySpellingOfANameGivesOneAddress() {
    for reference in [
      "/a/%c3%a9%20%23.jpg", "/a/é #.jpg", "https://proxy/a/%C3%A9%20%23.jpg", "%C3%A9%20%23.jpg",
    ] {
      #expect(uris(folder("/a/", reference)) == ["http://h/a/%C3%A9%20%23.jpg"])
    }
    #expect(uris(folder("/inner/x/b.jpg", "/inner/x/")) == ["http://h/a/b.jpg"])
  }

  @Test func noEntryLeadsOutOfItsFolder() {
    let listed = folder(
      "/a/", "/a/../", "/a/%2e%2e/", "/a/..%2Fb.jpg", "/a/x%2Fb.jpg", "/a/c/d.jpg", "/a/c/",
      "/a/c/", "/a/@eaDir/")
    #expect(uris(listed).isEmpty && listed.subfolders == [Array("c".utf8)])
  }

  @Test func aShotsFilesMakeOneCell() {
    let shots = folder(
      "/a/IMG_1.CR2", "/a/IMG_1.JPG", "/a/IMG_2.HEIC", "/a/IMG_2.MOV", "/a/IMG_3.MOV"
    ).shots(at: "http://h/a/")
    #expect(shots.map(\.asset.primary.name) == ["IMG_1.JPG", "IMG_2.HEIC", "IMG_3.MOV"])
    #expect(
      shots.map { $0.asset.companions.map(\.location.name) } == [["IMG_1.CR2"], ["IMG_2.MOV"], []])
  }

  @Test func addressesAndShareLinksBecomeWebAddresses() {
    #expect(DAVAddress("DAVS://u:p@h/a #1?")?.web.text == "https://h/a%20%231%3F")
    #expect(
      DAVAddress(share: "https://h/nc/index.php/s/T0k?path=%2FA+b")?.web.text
        == "https://h/nc/public.php/dav/files/T0k/A%20b/")
    #expect(DAVAddress(share: "https://h/s/feed.json") == nil)
    #expect(
      Address(argument: Array("dav://h/caf".utf8) + [0xE9])
        == DAVAddress("dav://h/caf%e9").map(Address.folder))
  }

  @Test func damagedListingsAreTakenOrRefused() {
    var mutator = ByteMutator(seed: 3)
    let sample = HTTPResponse.listing(of: "/a/", ["b%20c.jpg", "d/"]).body
    let listings = (0..<2000).compactMap { _ in try? DAVParser.entries(in: mutator.mutate(sample)) }
    #expect(listings.count > 10)
    for uri in listings.flatMap({ uris(DAVFolder($0, path: "/a/")) }) {
      #expect(uri.hasPrefix("http://h/a/") && uri.count { $0 == "/" } == 4)
    }
  }
}
