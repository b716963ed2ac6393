import Testing

@testable import Web

struct WebAddressTests {
  let base = WebAddress("http://a/b/c/d;p?q")

  @Test(arguments: [
    ("g", "http://a/b/c/g"), ("./g/", "http://a/b/c/g/"), ("/g", "http://a/g"),
    ("//g", "http://g/"), ("?y", "http://a/b/c/d;p?y"), ("g?y/../x#s", "http://a/b/c/g?y/../x"),
    ("#s", "http://a/b/c/d;p?q"), (".", "http://a/b/c/"), ("..", "http://a/b/"),
    ("../../../../g", "http://a/g"), ("g/../h", "http://a/b/c/h"), ("..g", "http://a/b/c/..g"),
    ("x//y", "http://a/b/c/x//y"), ("12:30.jpg", "http://a/b/c/12:30.jpg"),
    ("HTTPS://Host:8/P", "https://Host:8/P"),
    // Saved marks go by the spelling.
    ("http://Bücher.test/%7ea%c3%a9?%41", "http://Bücher.test/%7ea%c3%a9?%41"),
    ("my photo é.jpg", "http://a/b/c/my%20photo%20%C3%A9.jpg"),
    ("a%20b 100%.jpg", "http://a/b/c/a%20b%20100%25.jpg"),
    ("x\r\nCookie: 1", "http://a/b/c/x%0D%0ACookie:%201"),
  ])
  func referencesResolve(reference: String, expected: String) {
    #expect(WebAddress(reference, relativeTo: base)?.text == expected)
  }

  @Test(arguments: [
    "file:///a.jpg", "FILE:/a.jpg", "ftp://a/b", "data:image/png;base64,AA", "builtin:sun",
    "http:///a", "http:a", "http://a b/", "http://a\\b/", "http://:80/",
  ])
  func otherAddressesAreRefused(reference: String) {
    #expect(WebAddress(reference, relativeTo: base) == nil)
  }

  @Test func theServersNameLeavesOutThePassword() {
    #expect(WebAddress("https://me:secret@Photos.test:8/x")?.server == "photos.test:8")
  }

  @Test func loopbackIsRecognised() {
    for host in ["localhost:1", "a.localhost", "127.0.0.2", "[::1]:80", "me@127.0.0.1"] {
      #expect(WebAddress("http://\(host)/")?.isLoopback == true)
    }
    for host in ["localhost.test", "127.photos.test", "localhost@photos.test"] {
      #expect(WebAddress("http://\(host)/")?.isLoopback == false)
    }
  }

  @Test(
    arguments: [
      (#"["http://u:p@h/a", "\/\/u:p@x@h"]"#, #"["http://h/a", "\/\/h"]"#),
      ("dav://u:p/?#@h/a", "dav://h/a"),
      ("http://h:80/a@2x", nil), ("http://[::1]/a@2x", nil), ("http://h/a:b@c", nil),
    ] as [(String, String?)])
  func loginsAreRemovedAndNothingElse(text: String, expected: String?) {
    #expect(Logins.removed(from: Array(text.utf8)) == Array((expected ?? text).utf8))
  }

  @Test func whateverIsAcceptedIsSafeAndStable() {
    var mutator = FeedMutator(seed: 1)
    let samples = ["https://me@[::1]:8/a/../b%2F.jpg?x=1#y", "../é/./x y.jpg?a", "//b.test/c"]
    var acceptedCount = 0
    for round in 0..<3000 {
      let text = String(decoding: mutator.mutate(Array(samples[round % 3].utf8)), as: UTF8.self)
      guard let address = WebAddress(text, relativeTo: base) else { continue }
      acceptedCount += 1
      #expect(address.text.utf8.starts(with: "http".utf8))
      #expect(address.text.utf8.allSatisfy { $0 > 0x20 && $0 != 0x7F })
      #expect(WebAddress(address.text(with: address.login)) == address)
      #expect(WebAddress(address.text)?.login == nil)
    }
    #expect(acceptedCount > 1000)
  }
}
