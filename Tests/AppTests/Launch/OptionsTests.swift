import Layout
import TestSupport
import Testing

@testable import App
@testable import Gallery

private func parse(_ line: String) throws(Failure) -> Options {
  try Options(arguments: line.split(separator: " ").map { Array($0.utf8) })
}

@Suite struct OptionsTests {
  @Test func takesTheUsualSpellings() throws {
    let options = try parse("-rfn7 --size=390x844 a --theme light -- --odd -")
    #expect(options.paths.recursive && options.isFullscreen && options.startAt == 7)
    #expect(options.size == Size(width: 390, height: 844) && options.appearance == .light)
    #expect(options.paths.arguments == ["a", "--odd", "-"].map { Array($0.utf8) })
  }

  @Test func takesAFramesOptions() throws {
    #expect(try parse("").frame.fit == .blur)
    let options = try parse(
      "--fit pair --caption Name,date,name --clock --sleep 22:30-6:00 --rotate 270")
    #expect(options.frame.fit == .pair && options.frame.captions == [.name, .date])
    #expect(options.frame.showsClock && options.frame.night == NightHours("22:30-06:00"))
    #expect(options.rotation.quarters == 3)
  }

  @Test(
    arguments: [
      ("", [1920, 1080], [1280, 800]), ("", [1024, 600], [1024, 600]),
      ("", [800, 1250], [800, 1250]),
      ("", [1200, 1920], [800, 1280]), ("", [1440, 2560], [1280, 800]),
      ("--demo recipes", [360, 1000], [360, 844]),
    ] as [(String, [Double], [Double])])
  func theWindowSuitsItsScreen(line: String, screen: [Double], expected: [Double]) throws {
    let size = try parse(line).windowSize(onScreen: .init(width: screen[0], height: screen[1]))
    #expect([size.width, size.height] == expected)
  }

  @Test func demoOnlyPicksDefaults() throws {
    let recipes = try parse("--transition expand --demo recipes")
    #expect(recipes.settings.layout == .list && recipes.settings.transition == .expand)
    #expect(recipes.windowSize.width == 390)
    #expect(try parse("--demo -f").demo == .photos)
  }

  @Test(arguments: [
    "--columns 0", "--columns 2.5", "--scale nan", "--size 0x0", "--size 800x", "--demo cats",
    "--demo cards a", "--reverse=yes", "-x", "--renderer", "-n -1", "-n 0", "--no-help",
    "--fit fill",
    "--caption date,place", "--caption ,", "--rotate 45", "--sleep 23:00", "--sleep 23:00-23:00",
    "--sleep 25:00-07:00", "--sleep 23:60-07:00", "--sleep 23-7", "-l dav://a.test/",
  ])
  func refusesNonsense(line: String) {
    #expect(#expect(throws: Failure.self) { try parse(line) }?.status == 2)
  }

  @Test func everyOptionIsInTheHelp() {
    #expect(Option.all.allSatisfy { Help.text.contains("--\($0.name)") })
  }

  @Test func damagedArgumentsAreTakenOrRefused() {
    var mutator = ByteMutator(seed: 1)
    let line = Array("-rn 3 --size=390x844 --scale 2 --columns 4 --sort size --script - a".utf8)
    for _ in 0..<2000 {
      do {
        let options = try Options(
          arguments: mutator.mutate(line).split(separator: 32).map(Array.init))
        #expect(
          options.windowSize.width >= 64 && options.scale ?? 1 >= 0.5 && options.columns ?? 1 > 0)
      } catch {
        #expect(error.status == 2)
      }
    }
  }
}
