import Helpers
import Imaging
import Model
import Posix

/// The miniatures of one collection, read from the index.
final class StoredMiniatures: MiniatureSource {
  /// A picture whose miniature isn't in the index after all.
  typealias Loss = (id: AssetID, ticket: Int)
  typealias LossReport = @Sendable ([Loss]) -> Void

  /// How many are fetched under one lock, which keeps the indexer and other copies waiting.
  private static let swatchBatch: Int = 4096
  private static let squareBatch: Int = Miniature.batchLimit

  /// 0 for a picture that has none.
  let tickets: Monitor<AssetTable<Int>> = Monitor(AssetTable(blank: 0))
  private let file: IndexFile
  private let collection: Int
  private let report: LossReport

  init(in file: IndexFile, collection: Int, report: @escaping LossReport) {
    self.file = file
    self.collection = collection
    self.report = report
  }

  func read(
    _ ids: ArraySlice<AssetID>, leastSide: Int,
    body: (_ index: Int, _ side: Int, _ pixels: UnsafeBufferPointer<UInt32>) -> Void
  ) {
    let table: AssetTable<Int> = tickets.withLock { $0 }
    var wanted: [(index: Int, ticket: Int)] = ids.indices.compactMap {
      let ticket: Int = ids[$0].collection == collection ? table[ids[$0]] : 0
      return ticket == 0 ? nil : ($0, ticket)
    }
    wanted.sort { $0.ticket < $1.ticket }
    let side: Int = Miniature.sides.first { $0 >= leastSide } ?? Miniature.side
    var missing: [(index: Int, ticket: Int)] = read(wanted, side: side, body: body)
    if side > Miniature.swatchSide {
      let lost = read(missing, side: Miniature.swatchSide, body: body)
      if file.hasDroppedSquares { missing = lost }
    }
    if !missing.isEmpty { report(missing.map { (ids[$0.index], $0.ticket) }) }
  }

  /// Returns those that are surely not there.
  private func read(
    _ wanted: [(index: Int, ticket: Int)], side: Int,
    body: (Int, Int, UnsafeBufferPointer<UInt32>) -> Void
  ) -> [(index: Int, ticket: Int)] {
    let isSwatch: Bool = side == Miniature.swatchSide
    let length: Int = isSwatch ? Self.swatchBatch : Self.squareBatch
    let pixels: UnsafeMutableBufferPointer<UInt32> = .allocate(capacity: side * side)
    defer { pixels.deallocate() }
    var missing: [(index: Int, ticket: Int)] = []
    var bytes: [UInt8] = []
    for start in stride(from: 0, to: wanted.count, by: length) {
      let batch = Array(wanted[start...].prefix(length))
      var ranges = [Range<Int>](repeating: 0..<0, count: batch.count)
      bytes.removeAll(keepingCapacity: true)
      let isSure: Bool = file.read(isSwatch ? .swatches : .squares, keys: batch.map(\.ticket)) {
        ranges[$0] = bytes.count..<bytes.count + $1.count
        bytes += $1
      }
      var isShown = [Bool](repeating: false, count: batch.count)
      func show(_ place: Int, _ pixels: UnsafeBufferPointer<UInt32>) {
        body(batch[place].index, side, pixels)
        isShown[place] = true
      }
      if isSwatch {
        for (place, range) in ranges.enumerated()
        where bytes[range].withUnsafeBytes({ Miniature.decode(swatch: $0, into: pixels) }) {
          show(place, UnsafeBufferPointer(pixels))
        }
      } else if !bytes.isEmpty {
        do {
          try HelperSupply.shared.unpack(
            miniatures: ranges.map { Array(bytes[$0]) }, side: side, body: show)
        } catch {
          if !error.isFaultOfFile { continue }
        }
      }
      if isSure { missing += zip(batch, isShown).compactMap { $1 ? nil : $0 } }
    }
    return missing
  }
}
