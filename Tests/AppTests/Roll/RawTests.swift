import Foundation
import TestSupport
import Testing

@testable import Posix

/// Which of a raw file's two pictures is shown. The roll's previews have other colours than its sensors.
struct RawTests {
  private let sandbox: Sandbox
  private let sensor = Sandbox.quadrants
  private let preview = Sandbox.quadrants.moved(by: 1)

  init() throws { sandbox = try Sandbox() }

  /// Writes `a.dng`: one of the roll's, after ImageMagick's options have changed its preview.
  private func rewrite(
    _ name: String = "raw-preview.dng", preview options: String, keeping share: Double = 1,
    patch: (inout Data) throws -> Void = { _ in }
  ) throws {
    var file = Data(try ScratchFolder.roll.appending(name).contents())
    let start = try #require(file.firstRange(of: Data([0xFF, 0xD8, 0xFF]))).lowerBound
    try file[start...].write(to: sandbox.home.appendingPathComponent("old.jpg"))
    _ = try sandbox.shell("convert old.jpg \(options) -quality 95 -strip new.jpg")
    let whole = try Data(contentsOf: sandbox.home.appendingPathComponent("new.jpg"))
    let jpeg = whole.prefix(Int(Double(whole.count) * share))
    // The last directory is the preview's.
    for (tag, value) in [(273, file.count), (279, jpeg.count)] {
      let field = try #require(
        file.range(of: Data([1, UInt8(tag - 256), 0, 4, 0, 0, 0, 1]), options: .backwards))
      file[field.upperBound..<field.upperBound + 4] = withUnsafeBytes(of: UInt32(value).bigEndian) {
        Data($0)
      }
    }
    file += jpeg
    try patch(&file)
    try sandbox.write(file, to: "a.dng")
  }

  private func open(size: String, name: String = "a.dng") throws -> Program {
    try Program(scripted: ["trip/\(name)", "--size", size], in: sandbox)
  }

  @Test func theSensorIsDevelopedOnceZoomPassesThePreview() throws {
    try rewrite(preview: "-resize 50%")
    let program = try open(size: "300x200")
    #expect(
      try program.quadrants(after: "settle").matches(preview)
        && program.photo(after: "").size == [600, 400])
    let shot = try program.shot(after: "key 1;settle")
    #expect([shot[75, 50], shot[225, 50], shot[75, 150], shot[225, 150]].matches(sensor))
    #expect(try program.quadrants(after: "key 0;settle").matches(preview))
  }

  @Test(arguments: ["-gamma 1.5", "-colorspace gray"])
  func whatIsDevelopedTakesTheTonesOfAPreviewOfTheSameScene(style: String) throws {
    try rewrite(preview: "\(ScratchFolder.roll.text)/IMG_0001.JPG -delete 0 \(style) -resize 50%")
    let program = try open(size: "300x200")
    let fitted = try program.quadrants(after: "settle")
    let shot = try program.shot(after: "key 1;settle")
    #expect(
      [shot[75, 50], shot[225, 50], shot[75, 150], shot[225, 150]].matches(fitted)
        && !fitted.matches(sensor, within: 20))
  }

  @Test func aPreviewThatIsCutShortGivesWayToTheSensor() throws {
    try rewrite(preview: "", keeping: 0.6)
    #expect(try open(size: "600x400").quadrants(after: "settle").matches(sensor))
  }

  @Test func aThumbnailNeverStandsForTheWholePicture() throws {
    try rewrite(preview: "-resize 256x")
    let program = try open(size: "900x600")
    #expect(
      try program.quadrants(after: "settle").matches(sensor)
        && program.photo(after: "").size == [600, 400])
  }

  @Test func aPreviewThatIsStoredUprightIsNotTurnedAgain() throws {
    try rewrite("raw-turned.dng", preview: "-rotate 90")
    #expect(try open(size: "400x600").quadrants(after: "settle").matches(preview))
  }

  @Test func aPreviewInAdobeRGBIsConverted() throws {
    try rewrite(preview: "")
    _ = try sandbox.shell("exiftool -q -m -overwrite_original -n -ExifIFD:ColorSpace=2 trip/a.dng")
    let green = try open(size: "600x400").quadrants(after: "settle")[0]
    #expect(green.x < 10 && abs(green.y - 171) < 6, "\(green)")
  }

  /// No DNG version, and so a camera that nobody has heard of, with packing of its own.
  private static func disguise(_ file: inout Data) throws {
    for (old, new) in [
      ([0xC6, 0x12, 0, 1], [0xC6, 0x11, 0, 1]),
      ([1, 3, 0, 3, 0, 0, 0, 1, 0, 1], [1, 3, 0, 3, 0, 0, 0, 1, 0x77, 0x77]),
    ] as [([UInt8], [UInt8])] {
      file[try #require(file.range(of: Data(old), options: .backwards))] = Data(new)
    }
  }

  @Test func anUnknownCameraShowsItsPreviewOrSaysWhyNot() throws {
    try rewrite("raw-turned.dng", preview: "", patch: Self.disguise)
    var plain = Data(try ScratchFolder.roll.appending("raw-plain.dng").contents())
    try Self.disguise(&plain)
    try sandbox.write(plain, to: "b.nef")
    try sandbox.write(
      ScratchFolder.roll.appending("raw-plain.dng").contents().withUnsafeBytes {
        Data($0.prefix(9000))
      }, to: "c.dng")
    let program = try open(size: "400x600")
    #expect(try program.quadrants(after: "settle").matches(preview))
    #expect(
      try program.run().cells.map(\.error) == [
        nil, "Unknown camera, and no preview", "Incomplete file",
      ])
  }

  @Test func aRawFileIsKnownByItsContents() throws {
    try sandbox.write(Data(ScratchFolder.roll.appending("raw-plain.dng").contents()), to: "a.tif")
    #expect(try open(size: "600x400", name: "a.tif").quadrants(after: "settle").matches(sensor))
  }
}
