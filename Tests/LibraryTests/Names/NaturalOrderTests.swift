import TestSupport
import Testing

@testable import Library

struct NaturalOrderTests {
  private func sorted(_ names: [String]) -> [String] {
    var list = NameList()
    for name in names { list.append(name.utf8) }
    return NaturalOrder.sort(list).map { names[$0] }
  }

  @Test(arguments: [
    ["scan 9", "Scan 10", "scan 100"], ["a.jpg", "a copy.jpg", "a1.jpg", "ab.jpg"],
    ["007", "07", "7", "8"], ["trip/z.jpg", "trip 2/a.jpg"], ["éa", "Éb", "éc"],
    ["apple", "Čáslav", "dune", "école", "Évian", "zebra", "арбуз", "Берег", "волна"],
    ["eb", "E\u{301}c", "ed", "ée", "f"], ["cote", "côte", "coteau"], ["İa", "ib", "ıc", "id"],
    ["Lima", "Łódź", "Lund", "Oa", "Øb", "Oc", "Œuf", "of"], ["strasa", "Straße", "strast"],
    ["ежа", "Ёжик", "ель", "ива", "ия", "йа", "И\u{306}б", "Йод", "ка"], ["αα", "Άβ", "αγ", "Β"],
    ["гя", "ґа", "да", "ия", "іа", "Їжак", "йод"], ["２", "10"], ["가", "\u{1100}\u{1162}", "나"],
    ["99999999999999999999998", "99999999999999999999999", "100000000000000000000000"],
  ])
  func namesSortAsPeopleCount(expected: [String]) {
    #expect(sorted(expected.reversed()) == expected)
    #expect(sorted(expected) == expected)
  }

  @Test func manyNamesAgreeWithComparingTheirParts() {
    var random = ByteMutator(seed: 2)
    let parts = (0..<3000).map { _ in
      (
        word: ["img", "IMG", "Dsc", "imgs"].randomElement(using: &random)!,
        major: Int.random(in: 0..<12, using: &random),
        minor: Int.random(in: 0..<300, using: &random)
      )
    }
    let keyed = parts.map {
      ($0.word.lowercased(), $0.major, $0.minor, "\($0.word)\($0.major)-\($0.minor)")
    }
    #expect(sorted(keyed.map(\.3)) == keyed.sorted(by: <).map(\.3))
  }

  @Test func manyEqualKeysGoByTheirBytes() {
    let names = (0..<60).map { String(repeating: "0", count: 60 - $0) + "1" }
    #expect(sorted(names.reversed()) == names)
  }
}
