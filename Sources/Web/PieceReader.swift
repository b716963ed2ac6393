import Posix

/// Reads a file on a server by range requests, through the cache. One thread uses it, and it blocks.
package final class PieceReader: FileSupplier, @unchecked Sendable {
  /// Pieces fetched beyond the one being read, once a few have been read in a row. A poster, which
  /// needs a little of each end, then fetches none.
  private static let lookahead: Int = 8
  private static let runBeforeLookahead: Int = 2
  /// Pieces kept open. A container reads its pictures and its sound from different places.
  private static let heldLimit: Int = 4

  package let byteCount: Int
  private let address: String
  private let version: String
  private let downloader: Downloader
  private let isWanted: () -> Bool
  /// The most recently used is last.
  private var held: [(number: Int, file: OpenFile)] = []
  private var downloads: [Int: Download] = [:]
  private var run: (last: Int, length: Int) = (0, 0)

  /// Nil unless `first`, the download of `Part.firstPiece`, is less than the whole file.
  package init?(
    _ address: String, first: DownloadedFile, downloader: Downloader, isWanted: @escaping () -> Bool
  ) {
    guard let total = first.record.totalByteCount else { return nil }
    (self.address, byteCount, version) = (address, total, first.record.version)
    (self.downloader, self.isWanted) = (downloader, isWanted)
  }

  deinit { downloader.want([], for: ObjectIdentifier(self)) }

  package func bytes(in range: Range<Int>) throws(SupplyError) -> [UInt8] {
    var bytes: [UInt8] = []
    while bytes.count < range.count {
      let (number, offset) = (range.lowerBound + bytes.count).quotientAndRemainder(
        dividingBy: Download.pieceLength)
      let part: [UInt8] = try piece(number).read(at: offset, count: range.count - bytes.count)
      guard !part.isEmpty else { throw .failed(DownloadError.incomplete.reason) }
      bytes += part
    }
    return bytes
  }

  private func piece(_ number: Int) throws(SupplyError) -> OpenFile {
    if let place = held.firstIndex(where: { $0.number == number }) {
      held.append(held.remove(at: place))
      return held[held.count - 1].file
    }
    run = (number, number == run.last + 1 ? run.length + 1 : 0)
    let reach: Int = run.length >= Self.runBeforeLookahead ? Self.lookahead : 0
    let numbers: ClosedRange<Int> =
      number...min(number + reach, (byteCount - 1) / Download.pieceLength)
    let list: [Download] = numbers.map {
      downloads[$0] ?? Download(address, purpose: .picture, part: .piece($0, version: version))
    }
    downloads = Dictionary(uniqueKeysWithValues: zip(numbers, list).dropFirst())
    downloader.want(list, for: ObjectIdentifier(self))
    guard let result = list[0].wait(while: isWanted) else { throw .abandoned }
    let saved: DownloadedFile = try result.mapError { SupplyError.failed($0.reason) }.get()
    defer { withExtendedLifetime(saved) {} }
    guard let file = try? OpenFile(opening: saved.path) else {
      throw .failed(DownloadError.incomplete.reason)
    }
    held = held.suffix(Self.heldLimit - 1) + [(number, file)]
    return file
  }
}
