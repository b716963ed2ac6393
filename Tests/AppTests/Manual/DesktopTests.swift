import Foundation
import Testing

@testable import App

struct DesktopTests {
  private let data = URL(fileURLWithPath: #filePath + "/../../../../data").standardized.path

  @Test func theDesktopEntryIsValid() throws {
    #expect(try Sandbox().shell("desktop-file-validate '\(data)/fluidview.desktop'") == "")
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
