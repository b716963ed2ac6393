import Foundation
import Model
import Testing

@Suite struct LocaleTests {
  @Test func digitsAreGroupedAsTheLocaleSays() {
    var wording = Wording()
    #expect([999, 1000, 1_234_567].map(wording.grouped) == ["999", "1,000", "1,234,567"])
    wording.groupSizes = [3, 2]
    #expect(wording.grouped(12_345_678) == "1,23,45,678")
    wording.groupSizes = []
    #expect(wording.grouped(12_345) == "12345")
  }

  @Test(arguments: [
    ("de_DE", "1. Juni 2024, ", "Juni", "1,2 MP", "1.001"),
    ("ru_RU", "1 июня 2024, ", "Июнь", "1,2 MP", "1\u{202F}001"),
    ("ja_JP", "2024年06月01日", "6月", "1.2 MP", "1,001"),
    ("en_US", "June 1, 2024, ", "June", "1.2 MP", "1,001"),
  ])
  func theInterfaceFollowsIt(
    name: String, day: String, month: String, pixels: String, count: String
  ) throws {
    let sandbox = try Sandbox()
    try sandbox.paint("IMG_20240601_120000.png", width: 1200, height: 1000) { _, _ in [9, 9, 9] }
    try sandbox.paint("small.png", width: 8, height: 8) { _, _ in [9, 9, 9] }
    _ = try sandbox.shell(
      """
      localedef -i \(name) -f UTF-8 ./\(name).UTF-8; touch -d 2024-02-02 trip/small.png
      perl -e 'link "trip/small.png", "trip/small$_.png" for 1..999'
      """)
    let program = try Program(
      scripted: ["trip"], in: sandbox,
      environment: ["LOCPATH": sandbox.home.path, "LC_ALL": name + ".UTF-8"])
    let values = try #require(program.run("key i;settle").panel).map { $0[1] }
    #expect(values.contains { $0.hasPrefix(day) } && values.contains { $0.hasSuffix(pixels) })
    #expect(try program.run("key i;do mark-all;do clear-marks").question == "Clear \(count) marks?")
    #expect(try program.run("key Escape;key /;type \(month);settle").count == 1)
  }
}
