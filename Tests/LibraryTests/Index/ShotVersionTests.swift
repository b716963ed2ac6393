import TestSupport
import Testing

@testable import Library
@testable import Posix

struct ShotVersionTests {
  @Test func aLinkedFileChangesWhenItIsReplacedButNotWhenItIsLinkedAgain() throws {
    let folder = try ScratchFolder()
    func version(after script: String) throws -> Int {
      try folder.run(script)
      let path = folder["a.jpg"]
      return ShotRecord.version(of: path, status: try #require(path.status), sideFiles: [])
    }
    let first = try version(after: "echo old > a.jpg; ln a.jpg monday")
    #expect(try version(after: "ln a.jpg tuesday") == first)
    #expect(
      try version(after: "echo new > b; touch -r a.jpg b; mv b a.jpg; ln a.jpg wednesday") != first)
  }
}
