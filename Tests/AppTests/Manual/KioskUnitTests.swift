import Foundation
import Testing

@testable import App

/// scripts/check-console boots it.
struct KioskUnitTests {
  private let unit = URL(fileURLWithPath: #filePath + "/../../../../data/fluidview-kiosk@.service")
    .standardized.path

  @Test func systemdFindsNoFault() throws {
    // The program isn't installed where systemd would look.
    let complaints = try Sandbox().shell(
      """
      sed 's|^ExecStart=fluidview|ExecStart="\(Program.path)"|' '\(unit)' >kiosk@.service
      systemd-analyze verify --man=no --recursive-errors=no "$PWD/kiosk@frame.service" 2>&1
      """)
    #expect(complaints == "")
  }

  @Test func itsOwnArgumentsPlayASlideshow() throws {
    let text = try String(contentsOfFile: unit, encoding: .utf8)
    let defaults = try #require(text.firstMatch(of: /ARGUMENTS=(.*)"/)).1
    let command = try #require(text.firstMatch(of: /ExecStart=fluidview (.*)/)).1
    let words = command.replacing("$ARGUMENTS", with: defaults).split(separator: " ")
    let options = try Options(arguments: words.map { Array($0.utf8) })
    #expect(options.isKiosk && options.slideInterval != nil)
  }
}
