import TestSupport
import Testing

@testable import Imaging
@testable import Posix

struct SVGTests {
  private let folder: ScratchFolder
  private let harness = PoolHarness()

  init() throws { folder = try ScratchFolder() }

  private func drawing(_ body: String, size: String = "viewBox='0 0 10 10'") throws -> FilePath {
    let text = """
      <svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink'
        xmlns:xi='http://www.w3.org/2001/XInclude' \(size)>\(body)</svg>
      """
    return try folder.write(Array(text.utf8), to: "a.svg")
  }

  private func centre(_ path: FilePath) throws -> [Int] {
    try harness.bitmap(path, .fitted(PixelSize(20, 20))).channels(x: 10, y: 10)
  }

  @Test func anEdgeIsSharpAtAnyZoom() throws {
    let path = try drawing("<rect width='5.0625' height='10'/>")
    let tile = try harness.bitmap(path, .tile(level: -12, column: 40, row: 33))
    #expect(tile.size == PixelSize(514, 514))
    #expect([256, 257].map { tile.channels(x: $0, y: 100)[3] } == [255, 0])
  }

  @Test func nothingIsLoadedFromOutside() throws {
    try folder.run(
      """
      cp $cases/grey.jpg near.jpg; echo 'rect { fill: red }' > near.css
      echo "<svg xmlns='http://www.w3.org/2000/svg'><rect id='r' width='10' height='10'/></svg>" > near.svg
      """)
    for base in ["", folder.path.text + "/", FileURI.encode(folder.path) + "/"] {
      let path = try drawing(
        """
        <style>@import url(\(base)near.css);</style><rect width='10' height='10' fill='none'/>
        <image width='10' height='10' xlink:href='\(base)near.jpg'/><use xlink:href='\(base)near.svg#r'/>
        <xi:include href='\(base)near.svg'><xi:fallback/></xi:include>
        """)
      #expect(try centre(path) == [0, 0, 0, 0], "\(base)")
    }
  }

  @Test func itsOwnEmbeddedPicturesAreDrawn() throws {
    let data = try folder.run("base64 -w0 $cases/grey.jpg")
    let path = try drawing(
      "<image width='10' height='10' xlink:href='data:image/jpeg;base64,\(data)'/>")
    #expect(try centre(path)[3] == 255)
  }

  @Test(arguments: [
    ("width='2in' height='1in'", 2.0), ("width='100%' height='100%' viewBox='0 0 0.3 0.2'", 1.5),
    ("width='1e9' height='5e8'", 2), ("", 4),
  ])
  func itsShapeIsFoundHoweverItIsGiven(size: String, ratio: Double) throws {
    let path = try drawing("<rect width='40' height='10'/>", size: size)
    let found = try harness.bitmap(path, .thumbnail(side: 100)).size
    #expect(found == PixelSize(Int(100 * ratio), 100))
  }

  @Test func aCompressedOneOpens() throws {
    try folder.run("gzip < $cases/viewbox-only.svg > a.svgz")
    try harness.bitmap(folder["a.svgz"], .thumbnail(side: 50)).expectQuadrants()
  }
}
