import Foundation
import Testing

@testable import App
@testable import Imaging

struct DesktopTests {
  private let data = URL(fileURLWithPath: #filePath + "/../../../../data").standardized.path

  @Test func theDesktopEntryIsValid() throws {
    #expect(try Sandbox().shell("desktop-file-validate '\(data)/fluidview.desktop'") == "")
  }

  @Test func theAppStreamMetadataIsValidAndNamesTheEntry() throws {
    let metadata = try Sandbox().shell(
      "appstreamcli validate --no-net '\(data)'/*.metainfo.xml >&2; cat '\(data)'/*.metainfo.xml")
    #expect(metadata.contains(">fluidview.desktop</launchable>"))
  }

  @Test func theEntryOffersEveryTypeThatOpensAndNoOther() throws {
    func rows(_ path: String, separator: Character) throws -> [[Substring]] {
      try String(contentsOfFile: path, encoding: .utf8).split(separator: "\n")
        .filter { !$0.hasPrefix("#") }.map { $0.split(separator: separator) }
    }
    let aliases = try rows("/usr/share/mime/aliases", separator: " ")
    let globs = try rows("/usr/share/mime/globs2", separator: ":")
    let line = try #require(
      try rows("\(data)/fluidview.desktop", separator: "=").first { $0[0] == "MimeType" })
    let offered = Set(
      line[1].split(separator: ";").map { type in aliases.first { $0[0] == type }?[1] ?? type })
    let patterns = PictureFormat.allCases.flatMap { Self.extensions(of: $0).split(separator: " ") }
      .map { "*.\($0)" }
    let opened = Set(globs.filter { patterns.contains(String($0[2])) }.map { $0[1] })
      .filter { $0.hasPrefix("image/") || $0.hasPrefix("video/") }
    #expect(opened.subtracting(offered) == [])
    // Debian 12's shared-mime-info is older than these.
    #expect(offered.subtracting(opened).isSubset(of: ["image/apng", "image/qoi", "video/vnd.avi"]))
  }

  private static func extensions(of format: PictureFormat) -> String {
    switch format {
    case .jpeg, .gif, .webp, .tiff, .bmp, .heif, .avif, .tga, .ico, .qoi: "\(format)"
    case .png: "png apng"
    case .jpegXL: "jxl"
    case .svg: "svg svgz"
    case .pnm: "pnm pbm pgm ppm"
    case .raw: PictureFormat.rawExtensions
    case .video: PictureFormat.videoExtensions
    }
  }

  @Test func theWindowsIconIsTheDesktops() throws {
    let sandbox = try Sandbox()
    try Data(PackageResources.WindowIcon_bmp).write(
      to: sandbox.home.appendingPathComponent("a.bmp"))
    let worstDifference = try sandbox.shell(
      """
      rsvg-convert --width 64 '\(data)/fluidview.svg' >b.png
      convert a.bmp b.png -background gray -alpha remove -alpha off -compose difference -composite \
        -format '%[fx:maxima]' info:
      """)
    #expect(try #require(Double(worstDifference)) < 0.1, "Run make icon")
  }
}
