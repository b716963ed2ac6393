import Testing

@testable import Web

struct NetrcTests {
  private let file = Netrc(
    Array(
      #"""
      # machine a.test login commented password out
      macdef tidy
      machine a.test login in password macro

      machine A.test login anna password é/:@%#  # Anna's
      machine a.test account login password "two \"words\"\\" login bob@home
      machine b.test\#r
        password\#r
          default\#r
      machine c.test
      default login guest
      """#.utf8))

  @Test(
    arguments: [
      ("a.test", nil, "anna:%C3%A9%2F%3A%40%25%23"),
      ("a.test", "bob%40home", "bob%40home:two%20%22words%22%5C"),
      ("a.test", "carl", nil), ("b.test", "carl", "carl:default"),
      ("c.test", nil, "guest:"), ("xa.test", nil, "guest:"),
    ] as [(String, String?, String?)])
  func theFirstEntryThatFitsGivesTheLogin(host: String, user: String?, expected: String?) {
    #expect(file.login(at: host, user: user) == expected)
  }

  @Test func anotherHostGetsNothingWithoutADefault() {
    let file = Netrc(Array("password stray machine a.test login anna password \"open".utf8))
    #expect(file.login(at: "b.test", user: nil) == nil)
    #expect(file.login(at: "a.test", user: nil) == "anna:open")
  }
}
