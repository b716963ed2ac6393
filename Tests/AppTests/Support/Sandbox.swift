import Foundation
import TestSupport
import Testing

@testable import Imaging
@testable import Posix

/// A home folder that lasts as long as one test, with a folder of pictures in it.
final class Sandbox: Sendable {
  static let cases = URL(fileURLWithPath: ScratchFolder.cases.text)

  let home: URL
  var pictures: URL { home.appendingPathComponent("trip") }

  init() throws {
    home = FileManager.default.temporaryDirectory.resolvingSymlinksInPath()
      .appendingPathComponent("fluidview-\(UUID())")
    try FileManager.default.createDirectory(at: pictures, withIntermediateDirectories: true)
  }

  /// With pictures of one flat colour each, named 0.png, 1.png and so on.
  convenience init(flatPictures count: Int) throws {
    try self.init()
    for index in 0..<count { try paint("\(index).png") { _, _ in Self.colour(of: index) } }
  }

  deinit { try? FileManager.default.removeItem(at: home) }

  static func colour(of index: Int) -> RGB {
    [60 + index * 37 % 190, 250 - index * 53 % 190, 60 + index * 91 % 190]
  }

  /// With no way to the developer's display, session bus, screen reader or locale.
  var environment: [String: String] {
    ProcessInfo.processInfo.environment
      .filter { name, _ in
        !["XDG_", "SDL_", "DBUS_", "AT_SPI_", "NO_AT_BRIDGE", "LC_ALL"].contains(
          where: name.hasPrefix)
          && !name.hasSuffix("DISPLAY")
      }
      .merging(["HOME": home.path, "LC_TIME": "C", "LC_NUMERIC": "C"]) { $1 }
  }

  func path(_ name: String) -> String { pictures.appendingPathComponent(name).path }

  func paint(_ name: String, width: Int = 400, height: Int = 300, pixel: (Int, Int) -> RGB) throws {
    let bitmap = try #require(Bitmap(size: PixelSize(width: width, height: height), isOpaque: true))
    // One colour is common, and filling by memory keeps the debug build quick.
    let isFlat = [(1, 0), (0, 1), (width - 1, height - 1), (width / 2, height / 2)]
      .allSatisfy { pixel($0, $1) == pixel(0, 0) }
    func word(_ rgb: RGB) -> UInt32 { UInt32(0xFF << 24 | rgb.x << 16 | rgb.y << 8 | rgb.z) }
    if isFlat {
      bitmap.pixels.update(repeating: word(pixel(0, 0)), count: width * height)
    } else {
      for place in 0..<width * height {
        bitmap.pixels[place] = word(pixel(place % width, place / width))
      }
    }
    try makeFolder(for: name)
    try bitmap.writePNG(to: FilePath(path(name)))
  }

  func write(_ data: Data, to name: String) throws {
    try makeFolder(for: name)
    try data.write(to: URL(fileURLWithPath: path(name)))
  }

  func copyCase(_ name: String, to newName: String? = nil) throws {
    try write(Self.bytes(ofCase: name), to: newName ?? name)
  }

  static func bytes(ofCase name: String) throws -> Data {
    try Data(contentsOf: cases.appendingPathComponent(name))
  }

  private func makeFolder(for name: String) throws {
    try FileManager.default.createDirectory(
      at: URL(fileURLWithPath: path(name)).deletingLastPathComponent(),
      withIntermediateDirectories: true)
  }
}
