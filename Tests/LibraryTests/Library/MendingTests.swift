import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

/// A change is worked into what is known, and must give what starting afresh gives.
struct MendingTests {
  @Test(arguments: 0..<20) func aMendedOrderIsTheSortedOne(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    var keys: [AssetID: Int] = [:]
    func precedes(_ first: AssetID, _ second: AssetID) -> Bool {
      (keys[first] ?? 0, first) < (keys[second] ?? 0, second)
    }
    var order = SortedIDs([])
    for _ in 0..<50 {
      for _ in 0..<Int.random(in: 0...30, using: &random) {
        let id = AssetID(collection: 0, number: .random(in: 0..<200, using: &random))
        keys[id] = [nil, 1, 2, 3, 4].randomElement(using: &random) ?? nil
        if keys[id] == nil { order.remove(id) } else { order.place(id) }
      }
      #expect(order.mended(by: precedes) == keys.keys.sorted(by: precedes))
    }
  }

  @Test(arguments: [Query.Order.name, .date, .size], [1, 2])
  func aTreeThatKeepsChangingEndsAsAFreshOneBegins(order: Query.Order, seed: UInt64) throws {
    let folder = try ScratchFolder(roll: 20)
    let rig = try LibraryRig(folder, recursive: true, order: order)
    var random = SeededRandom(seed: seed)
    func place() -> String {
      ["a", "b", "É", "a/c", "b/c", "../out"].randomElement(using: &random) ?? ""
    }
    func picture() -> String { "\(Int.random(in: 0..<20, using: &random)).jpg" }
    for round in 0..<8 {
      let steps = (0..<4).map { _ in
        let (here, there) = (place(), place())
        return [
          "mkdir -p \(here); cp \(picture()) \(here)/\(picture())",
          "mkdir -p \(here); cp \(picture()) \(picture()) \(here)", "mv -T \(here) \(there)",
          "rm -r \(here)", "mv \(picture()) \(here)", "cp -aT \(here) \(there)",
          "cp \(picture()) \(picture())",
        ].randomElement(using: &random) ?? ""
      }
      try folder.run(
        "cd trip; set +e; { \(steps.joined(separator: "; ")); } 2>&-; touch x\(round).jpg")
      let fresh = try LibraryRig(folder, recursive: true, order: order) { $0.cacheFolder = nil }
      func paths(_ rig: LibraryRig) -> [Location] {
        rig.snapshot.indices.map { rig.snapshot[$0].primary }
      }
      try rig.wait { paths(rig) == paths(fresh) }
      #expect(rig.snapshot.sections == fresh.snapshot.sections)
    }
  }
}
