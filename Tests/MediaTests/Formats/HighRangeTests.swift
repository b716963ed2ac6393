import Foundation
import TestSupport
import Testing

@testable import Imaging
@testable import Posix

/// PQ and HLG. The signals come from the formulas of ITU-R BT.2100, with white at 203 cd/m2.
struct HighRangeTests {
  private let folder: ScratchFolder
  private let harness = PoolHarness()

  init() throws { folder = try ScratchFolder() }

  private func signals(for colour: [Int], isHLG: Bool) -> [Int] {
    func dot(_ a: [Double], _ b: [Double]) -> Double { zip(a, b).map(*).reduce(0, +) }
    let linear = colour.map {
      $0 <= 10 ? Double($0) / 3294.6 : pow((Double($0) / 255 + 0.055) / 1.055, 2.4)
    }
    let nits = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]].map {
      203 * dot($0, linear)
    }
    let luminance = dot([0.2627, 0.6780, 0.0593], nits) / 1000
    return nits.map { (light: Double) -> Double in
      guard isHLG else {
        let power = pow(light / 10000, 0.1593017578125)
        return pow((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power), 78.84375)
      }
      let scene = light / 1000 * pow(luminance, -1 / 6)
      return scene <= 1 / 12
        ? sqrt(3 * scene) : 0.17883277 * log(12 * scene - 0.28466892) + 0.55991073
    }.map { Int(($0 * 65535).rounded()) }
  }

  private func write(_ colours: [[Int]], isHLG: Bool, hasCodes: Bool, to name: String) throws {
    let row = colours.flatMap {
      (signals(for: $0, isHLG: isHLG) + [65535]).flatMap { PNGBuilder.big($0, length: 2) }
    }
    try folder.write(
      PNGBuilder.header(width: colours.count, height: 8, depth: 16)
        + (hasCodes ? PNGBuilder.chunk("cICP", [9, isHLG ? 18 : 16, 0, 1]) : [])
        + PNGBuilder.chunk("IDAT", PNGBuilder.data(rows: Array(repeating: row, count: 8)))
        + PNGBuilder.chunk("IEND"),
      to: name)
  }

  @Test(
    arguments: [false, true],
    [
      "cp coded.png out",
      "exiftool -q -o out '-icc_profile<=/usr/share/color/icc/compatibleWithAdobeRGB1998.icc' coded.png",
      "cjxl --quiet -d 0 -x color_space=RGB_D65_202_Rel_$name a.ppm out",
      "cjxl --quiet -d 0.3 -x color_space=RGB_D65_202_Rel_$name a.ppm out",
      "avifenc -s 10 -d 10 --min 0 --max 0 --cicp 9/$code/9 bare.png out",
      // The encoder writes no `nclx` box, so a profile's box is made into one.
      #"""
      convert bare.png -alpha off -profile /usr/share/color/icc/compatibleWithAdobeRGB1998.icc PNG48:a.png
      heif-enc -p lossless=true -p chroma=444 -b 10 -o out a.png
      code=$code perl -0777 -pi -e 's/colrprof.{7}/pack "a8n3C", "colrnclx", 9, $ENV{code}, 6, 128/se' out
      """#,
    ])
  func coloursBelowWhiteComeOutAsTheyWentIn(isHLG: Bool, command: String) throws {
    let colours = [[200, 50, 40], [40, 170, 70], [40, 80, 200], [120, 120, 120]]
    let wide = colours.flatMap { Array(repeating: $0, count: 16) }
    try write(wide, isHLG: isHLG, hasCodes: true, to: "coded.png")
    try write(wide, isHLG: isHLG, hasCodes: false, to: "bare.png")
    try folder.run(
      "\(isHLG ? "name=HLG code=18" : "name=PeQ code=16"); pngtopnm bare.png > a.ppm; \(command)")
    let bitmap = try harness.bitmap(folder["out"])
    for (index, colour) in colours.enumerated() {
      let found = bitmap.channels(x: 16 * index + 8, y: 4)
      #expect(zip(found, colour).allSatisfy { abs($0 - $1) <= 6 }, "\(found), not \(colour)")
    }
  }

  @Test func aRampHasNoBands() throws {
    try write((1...200).map { [$0, $0, $0] }, isHLG: false, hasCodes: true, to: "a.png")
    let bitmap = try harness.bitmap(folder["a.png"])
    #expect((0..<200).map { bitmap.channels(x: $0, y: 0)[1] } == Array(1...200))
  }
}
