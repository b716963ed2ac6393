import Foundation
import TestSupport
import Testing

/// The sandbox, on the running kernel and as on one that lacks half of it.
struct ConfinementTests {
  private static let probe = URL(fileURLWithPath: Program.path + "/../sandbox-probe").standardized
    .path
  private static let hasLandlock = (try? runShell("\"$1\" slim / | grep -q Landlock", probe)) != nil

  private let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    _ = try sandbox.shell("echo a > picture; echo b > secret")
  }

  private func deeds(_ policy: String, without feature: String? = nil) throws -> Set<Substring> {
    let arguments =
      (feature.map { ["without", $0, Self.probe] } ?? []) + [policy, sandbox.home.path]
    return Set(
      try Program(tool: Self.probe, arguments, in: sandbox).finish().output.split(separator: "\n"))
  }

  @Test func outsideTheSandboxEveryDeedWorks() throws {
    #expect(try deeds("open").count == 10)
  }

  @Test(.enabled(if: hasLandlock)) func aHelperCanOnlyReadItsPictureAndTheSystemsFiles() throws {
    #expect(try deeds("slim") == ["has Landlock", "has seccomp", "read the picture"])
    #expect(
      try deeds("general") == ["has Landlock", "has seccomp", "read the picture", "read the fonts"])
    #expect(try sandbox.shell("cat picture secret") == "a\nb\n")
  }

  @Test func seccompAloneLeavesOnlyReading() throws {
    #expect(try deeds("slim", without: "landlock") == ["has seccomp", "read the picture"])
    #expect(
      try deeds("general", without: "landlock") == [
        "has seccomp", "read the picture", "read the fonts", "read the home",
      ])
  }

  @Test(.enabled(if: hasLandlock)) func landlockAloneStillGuardsTheFiles() throws {
    let deeds = try deeds("general", without: "seccomp")
    #expect(
      deeds.contains("has Landlock")
        && deeds.isDisjoint(with: ["has seccomp", "read the home", "write", "start a program"]))
  }

  @Test(
    .enabled(if: hasLandlock),
    arguments: [
      ([], "Landlock and seccomp"),
      (["landlock"], "seccomp only, since this kernel lacks Landlock"),
      (["seccomp"], "Landlock only, since this kernel lacks seccomp filters"),
    ])
  func picturesOpenAndTheStatisticsNameTheSandbox(lacking: [String], summary: String) throws {
    for name in ["grey.jpg", "rotated.heic"] { try sandbox.copyCase(name) }
    let program = try Program(
      tool: "env",
      lacking.flatMap { [Self.probe, "without", $0] } + [
        Program.path, "--stats", "--script", "-", "trip",
      ],
      in: sandbox, environment: ["SDL_VIDEODRIVER": "dummy"])
    #expect(try program.run("settle").cells.map(\.status) == ["ready", "ready"])
    #expect(try program.finish().errors.contains("\nsandbox: \(summary)\n"))
  }

  @Test func theWindowsProcessHoldsNoCodecAndAllHelpersAreConfined() throws {
    for name in ["display-p3.jpg", "rotated.heic", "rotated.avif"] { try sandbox.copyCase(name) }
    let program = try Program(scripted: ["-l", "trip"], in: sandbox)
    try program.run("settle;key Return;settle")
    let process = "/proc/\(program.process.processIdentifier)"
    #expect(
      try sandbox.shell(
        "grep -cE 'lib(jpeg|lcms|avcodec|heif|vips|tiff|jxl)' \(process)/maps || true")
        == "0\n")
    let confined = try sandbox.shell(
      """
      for status in $(grep -ls '^PPid:.\(program.process.processIdentifier)$' /proc/*/status); do
        grep -s '^Name:' $status > name && grep -qs '^Seccomp:.2' $status && grep -qs '^NoNewPrivs:.1' $status && cut -f 2 name
      done | sort -u
      """)
    #expect(confined == "fluidview-decod\nfluidview-jpeg\nfluidview-playe\n")
  }

  @Test func aParentThatIgnoresChildrenCostsNoSecondTry() throws {
    // Its filter outgrows the first allowance.
    let steps = (0..<50).map { "<feFlood result='r\($0)'/>" }.joined()
    _ = try sandbox.shell(
      """
      echo "<svg xmlns='http://www.w3.org/2000/svg' width='1000' height='1000'><filter id='f'>\(steps)</filter>
      <rect width='1000' height='1000' filter='url(#f)'/></svg>" > trip/a.svg
      """)
    let program = try Program(
      tool: "env",
      ["--ignore-signal=CHLD", Program.path, "--size", "1000x1000", "--script", "-", "trip/a.svg"],
      in: sandbox, environment: ["SDL_VIDEODRIVER": "dummy"])
    #expect(try program.run("settle").photo?.status == "ready")
  }

  @Test func anSVGsTextAndItsOwnPicturesAreDrawnAsOutside() throws {
    _ = try sandbox.shell(
      """
      cat > trip/a.svg <<END
      <svg xmlns="http://www.w3.org/2000/svg" width="600" height="400"><rect width="600" height="400" fill="white"/>
      <image width="300" height="200" href="data:image/jpeg;base64,$(base64 -w 0 \(Sandbox.cases.path)/progressive.jpg)"/>
      <image x="300" width="300" height="200" href="data:;base64,$(base64 -w 0 \(Sandbox.cases.path)/zero-delay.gif)"/>
      <text y="350" font-size="130" font-family="DejaVu Serif">Wg 日本</text></svg>
      END
      rsvg-convert trip/a.svg > trip/b.png
      """)
    let shots = try ["trip/a.svg", "trip/b.png"].map {
      try Program(scripted: [$0, "--size", "600x400"], in: sandbox).shot(after: "settle;wait 4")
    }
    #expect(
      shots[0].difference(from: shots[1]) < 0.5
        && shots[0][100, 50].distance(to: [200, 50, 40]) < 9)
  }
}
