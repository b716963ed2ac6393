import Layout
import Model
import Testing

@testable import Gallery

/// Searching by touch alone.
struct ChipTests {
  private var rig = Rig(count: 400, describe: { ($0.capabilities, $0.isLibrary) = (.files, true) })

  private mutating func tapChip(giving search: String?) throws {
    rig.send(.update(.chips([Chip("Any", search: search, isOn: search == "")])))
    rig.tap(try #require(rig.report.chips?.first).frame.center)
    rig.wait(1)
  }

  @Test(arguments: [false, true])
  mutating func theCrossStaysByTheResultsAndTheChipGoesBack(byChip: Bool) throws {
    let all = rig.gallery.snapshot
    rig.keys(.filter)
    rig.settle()
    let before = rig.report.visible
    try tapChip(giving: "date:2021 ")
    rig.rearrange(to: Array(200..<210)) { $0.query.text = "date:2021 " }
    if byChip { try tapChip(giving: "") } else { rig.keys(.clearFilter) }
    rig.send(.update(.snapshot(all)))
    rig.settle()
    #expect(!before.contains(200))
    #expect(byChip ? rig.report.visible == before : rig.report.visible.contains(200))
  }

  @Test mutating func theScrollIndicatorBeginsBelowTheChips() throws {
    rig.keys(.filter)
    rig.settle()
    #expect(try #require(rig.gallery.scrubber).y > ChipRow.area(in: rig.gallery.viewport.size).maxY)
  }

  @Test mutating func aRareKeywordIsChosenFromAList() throws {
    rig.keys(.filter)
    try tapChip(giving: nil)
    #expect(rig.requests.last == .list(.keywords) && !rig.gallery.isTyping)
    rig.key(.quit)
    #expect(!rig.effects.contains(.quit))
    rig.send(.update(.listing(Listing(.keywords, rows: [.init("owl", .search("keyword:owl "))]))))
    rig.tap(try #require(rig.report.choices?.first).frame.center)
    #expect(rig.report.choices == nil && rig.gallery.query.text == "keyword:owl ")
    #expect(rig.gallery.filterText == "keyword:owl ")
  }

  @Test(arguments: [(1, "owl", true), (1, "", false), (5, "owl", false)])
  mutating func scatteredResultsShareTheirRows(monthLength: Int, text: String, shares: Bool) {
    rig.rearrange(to: Array(0..<20)) {
      $0.query.text = text
      $0.addMonths(length: monthLength)
    }
    rig.settle()
    #expect((rig.cell(monthLength).y == rig.cell(0).y) == shares)
  }
}
