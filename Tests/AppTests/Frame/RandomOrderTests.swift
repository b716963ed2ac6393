import Foundation
import Testing

@Suite struct RandomOrderTests {
  private let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    for number in 0..<40 { try add("\(number).png") }
  }

  private func add(_ name: String) throws {
    try sandbox.paint(name, width: 30, height: 40) { _, _ in Sandbox.red }
  }

  private func start(_ arguments: String...) throws -> Program {
    let program = try Program(
      scripted: ["-S", "5", "--sort", "random", "--size", "160x100", "trip"] + arguments,
      in: sandbox)
    try program.run("clock 2026-07-14T12:00;settle;wait 1")
    return program
  }

  private func slides(_ count: Int, of program: Program) throws -> [String] {
    try (0..<count).map { _ in
      let name = try program.photo(after: "settle").name
      try program.run("wait 5")
      return name
    }
  }

  @Test(arguments: ["--mute", "--reverse"]) func thisDaysPicturesComeEarlyInEveryRound(
    option: String
  ) throws {
    let special = [2019, 2021, 2024].map { "IMG_\($0)0714_120000.png" }
    for name in special { try add(name) }
    let program = try start(option)
    for _ in 0..<2 {
      let round = try slides(43, of: program)
      #expect(Set(round).count == 43 && Set(round.prefix(9)).isSuperset(of: special))
    }
  }

  @Test(arguments: ["--mute", "--reverse"]) func newPicturesShowSoonAndNoneIsLeftOut(option: String)
    throws
  {
    let program = try start(option)
    let before = try slides(10, of: program)
    let new = ["new-1.png", "new-2.png"]
    for name in new { try add(name) }
    try program.waitUntil { $0.count == 42 }
    let after = try slides(32, of: program)
    #expect(Set(after.prefix(5)).isSuperset(of: new))
    #expect(Set(before + after).count == 42)
  }

  @Test func pairsShowEverythingOnce() throws {
    let program = try start("--fit", "pair", "--caption", "name")
    for _ in 0..<3 {
      var round: [String] = []
      while round.count < 40 {
        round += try program.run("settle").captions
        try program.run("wait 5")
      }
      #expect(round.count == 40 && Set(round).count == 40)
    }
  }
}
