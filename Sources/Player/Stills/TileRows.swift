import Imaging
import Posix

/// Decodes the tiles under a window side by side, and hands them over a row at a time.
struct TileRows: Sendable {
  /// The area is in the shrunk picture.
  typealias Placed = (tile: DecodedTile, area: PixelRect)

  /// Tiles are counted in the window, row by row.
  private struct Progress {
    var claimedCount: Int = 0
    var takenCount: Int = 0
    var waiting: [Int: DecodedTile] = [:]
    var failure: PictureError?
  }

  private enum Step {
    case decode(Int)
    case handOver([Placed])
    case end
  }

  private let picture: HEVCPicture
  private let file: OpenFile
  private let divisor: Int
  /// In tiles.
  private let block: PixelRect
  private let progress: Monitor<Progress> = Monitor(Progress())

  /// The window is in the picture as shrunk by `divisor`.
  init(_ picture: HEVCPicture, in file: OpenFile, divisor: Int, window: PixelRect) {
    (self.picture, self.file, self.divisor) = (picture, file, divisor)
    let tile: PixelSize = picture.tileSize.divided(by: divisor)
    let (column, row): (Int, Int) = (window.x / tile.width, window.y / tile.height)
    block = PixelRect(
      x: column, y: row, width: (window.maxX - 1) / tile.width + 1 - column,
      height: (window.maxY - 1) / tile.height + 1 - row)
  }

  /// The calling thread is one of those that decode, and the only one that calls `take`.
  func decode(threadCount: Int, take: ([Placed]) -> Void) throws(PictureError) {
    let tileCount: Int = block.size.pixelCount
    for _ in 1..<min(threadCount, tileCount) {
      BackgroundThread.start { work(threadCount: 1, lead: 2 * threadCount, take: nil) }
    }
    withoutActuallyEscaping(take) {
      work(threadCount: tileCount == 1 ? threadCount : 1, lead: 2 * threadCount, take: $0)
    }
    if let failure = progress.withLock({ $0.failure }) { throw failure }
  }

  /// The threads get no further than `lead` tiles past the row that is due, which bounds the memory.
  private func work(threadCount: Int, lead: Int, take: (([Placed]) -> Void)?) {
    let decoder = TileDecoder(picture, in: file, divisor: divisor, threadCount: threadCount)
    while let step = progress.wait(for: { nextStep(in: &$0, lead: lead, takes: take != nil) }) {
      switch step {
      case .decode(let number):
        let (column, row): (Int, Int) = position(of: number)
        let result = Result { () throws(PictureError) in try decoder.tile(column: column, row: row)
        }
        progress.change {
          switch result {
          case .success(let tile): $0.waiting[number] = tile
          case .failure(let error): $0.failure = error
          }
        }
      case .handOver(let tiles):
        progress.change { $0.takenCount += tiles.count }
        take?(tiles)
      case .end: return
      }
    }
  }

  private func nextStep(in progress: inout Progress, lead: Int, takes: Bool) -> Step? {
    let tileCount: Int = block.size.pixelCount
    let row: Range<Int> = progress.takenCount..<progress.takenCount + block.width
    if progress.failure != nil || (takes ? progress.takenCount : progress.claimedCount) == tileCount
    {
      return .end
    }
    if takes, row.allSatisfy({ progress.waiting[$0] != nil }) {
      return .handOver(
        row.compactMap { number in
          progress.waiting.removeValue(forKey: number).map { ($0, area(of: number, $0)) }
        })
    }
    guard progress.claimedCount < min(tileCount, row.upperBound + lead) else { return nil }
    progress.claimedCount += 1
    return .decode(progress.claimedCount - 1)
  }

  private func position(of number: Int) -> (column: Int, row: Int) {
    (block.x + number % block.width, block.y + number / block.width)
  }

  private func area(of number: Int, _ tile: DecodedTile) -> PixelRect {
    let (column, row): (Int, Int) = position(of: number)
    let whole: PixelSize = picture.tileSize.divided(by: divisor)
    return PixelRect(
      x: column * whole.width, y: row * whole.height, width: tile.bitmap.size.width,
      height: tile.bitmap.size.height)
  }
}
