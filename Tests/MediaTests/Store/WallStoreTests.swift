import Foundation
import Layout
import Testing

@testable import Imaging
@testable import Media
@testable import Model
@testable import Posix

@Suite struct WallStoreTests {
  /// Each miniature's upper half has the asset's number in blue, and its lower half is red, or
  /// white from number 1,000 on.
  private final class Halves: MiniatureSource {
    let missing = Monitor<Set<Int>>([])

    func read(
      _ ids: ArraySlice<AssetID>, leastSide: Int,
      body: (Int, Int, UnsafeBufferPointer<UInt32>) -> Void
    ) {
      let side = leastSide <= 8 ? 8 : 64
      for index in ids.indices where !missing.withLock({ $0.contains(ids[index].number) }) {
        let lower: UInt32 = ids[index].number < 1000 ? 0xFFFF_0000 : 0xFFFF_FFFF
        let pixels = (0..<side * side).map {
          $0 < side * side / 2 ? 0xFF00_0000 | UInt32(ids[index].number) : lower
        }
        pixels.withUnsafeBufferPointer { body(index, side, $0) }
      }
    }
  }

  private let source = Halves()

  private func snapshot(_ numbers: some Sequence<Int>) -> Snapshot {
    var snapshot = Snapshot(title: "", ids: numbers.map { AssetID(collection: 0, number: $0) }) {
      _ in
      Asset(.file(FilePath("/no/such/file.jpg")))
    }
    snapshot.miniatures = source
    return snapshot
  }

  private func band(columns: Int, width: Int, gap: Int, rows: Range<Int> = 1..<4) -> WallBand {
    WallBand(
      columns: columns, rows: rows, width: width, rowPitch: Double(width + gap) / Double(columns),
      gap: gap,
      groundColor: 0x00FF00, blankColor: 0x777777)
  }

  private func show(_ band: WallBand, in store: WallStore) throws -> (Int, Int) -> UInt32 {
    var wants = WallWants()
    wants.visible = [band]
    for _ in 0..<60_000 {
      _ = store.receive()
      store.want(wants)
      if !store.isAwaited { break }
      usleep(1000)
    }
    let bitmap = try #require(store.look(of: band)).bitmap
    #expect(bitmap.size == PixelSize(width: band.width, height: band.height))
    return { bitmap.pixels[$1 * bitmap.size.width + $0] & 0xFF_FFFF }
  }

  @Test func cellsGapsAndBlanksLieWhereTheLayoutHasThem() throws {
    source.missing.withLock { $0 = [12] }
    let store = WallStore(snapshot: snapshot(0..<35)) {}
    let pixel = try show(band(columns: 10, width: 398, gap: 2), in: store)
    #expect([pixel(0, 0), pixel(37, 10), pixel(40, 0), pixel(397, 45)] == [10, 10, 11, 29])
    #expect(
      [pixel(38, 5), pixel(39, 5), pixel(5, 38), pixel(300, 100)].allSatisfy { $0 == 0x00FF00 })
    #expect(pixel(20, 30) == 0xFF0000 && pixel(100, 20) == 0x777777)
    #expect(store.showsMiniature(at: 11) && !store.showsMiniature(at: 12))
  }

  @Test func onlyAPaleCellThatHasRoomGetsAnEdge() throws {
    let store = WallStore(snapshot: snapshot(995..<1005)) {}
    var band = band(columns: 10, width: 398, gap: 2, rows: 0..<1)
    #expect(try show(band, in: store)(220, 37) == 0xFFFFFF)
    band.edgeColor = 0xCCCCCC
    let pixel = try show(band, in: store)
    #expect(
      [pixel(220, 0), pixel(220, 37), pixel(200, 30), pixel(237, 30), pixel(397, 37)]
        .allSatisfy { $0 == 0xCCCCCC })
    #expect(
      [pixel(220, 36), pixel(238, 30), pixel(180, 37)] == [0xFFFFFF, 0x00FF00, 0xFF0000])
    (band.width, band.rowPitch, band.gap) = (80, 8, 0)
    #expect(try show(band, in: store)(44, 7) == 0xFFFFFF)
  }

  @Test(arguments: [50, 71, 133, 170]) func tinyCellsLeaveNoPixelBare(width: Int) throws {
    let store = WallStore(snapshot: snapshot(0..<200)) {}
    let band = band(columns: 50, width: width, gap: 0)
    let pixel = try show(band, in: store)
    #expect((0..<width * band.height).allSatisfy { pixel($0 % width, $0 / width) & 0xFF00 == 0 })
  }

  @Test func aNewOrderOrMiniatureIsDrawn() throws {
    source.missing.withLock { $0 = [29] }
    let store = WallStore(snapshot: snapshot(0..<40)) {}
    let band = band(columns: 10, width: 400, gap: 0)
    #expect(try show(band, in: store)(5, 5) == 10)
    store.follow(snapshot((0..<40).reversed()))
    #expect(try show(band, in: store)(5, 5) == 0x777777)
    source.missing.withLock { $0 = [] }
    store.reload([AssetID(collection: 0, number: 29)])
    #expect(try show(band, in: store)(5, 5) == 29)
  }

  @Test func aCellWithNoPixelsShowsItsMiniature() throws {
    var (indexed, table) = (snapshot(0..<3), AttributeTable())
    let id = indexed.ids[2]
    table[id].shape = 1.5
    indexed.setAttributes(table)
    let store = PictureStore(snapshot: indexed, pool: DecodePool {})
    let want = Want(
      id: id, detail: .thumbnail(covering: Size(width: 80, height: 80)), isVisible: true)
    for _ in 0..<60_000 where store[id]?.miniature == nil {
      _ = store.want([want], resting: nil, open: nil)
      _ = store.receive(through: Uploader(), budget: 1)
      usleep(1000)
    }
    #expect(try #require(store[id]?.miniature).pixels[0] == 0xFF00_0002)
  }

}
