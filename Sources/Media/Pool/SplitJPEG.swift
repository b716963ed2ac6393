import Helpers
import Imaging
import Posix

/// Has two helpers decode a JPEG's top and bottom side by side. That takes more work, since the
/// second has to step over the first's part, so it is only for a picture that all else waits for.
struct SplitJPEG {
  /// A smaller file is done before another helper has started.
  private static let leastByteCount: Int = 1 << 20
  /// The top's share of the rows, at which both end together.
  private static let topShare: Double = 0.57

  private let file: OpenFile
  private let box: PixelSize
  private let whole: PixelSize
  /// Where the top and the bottom lie in the upright picture.
  private let parts: [PixelRect]

  /// Nil where nothing would be gained.
  init?(_ file: OpenFile, fitting box: PixelSize) {
    guard file.byteCount >= Self.leastByteCount, RenderOrder.fitted(box).threadCount > 1,
      let header = try? JPEGHeader(FileWindow(file)), !header.isBuffered,
      let whole = try? RenderOrder.fitted(box).plan(for: header.info).whole,
      header.info.size.largestDivisor(of: [8], keeping: whole) == 1
    else { return nil }
    let stored: PixelSize = header.orientation.turn(whole)
    let cut = Int(Double(stored.height) * Self.topShare)
    guard cut > 0 else { return nil }
    func rows(_ range: Range<Int>) -> PixelRect {
      header.orientation.upright(
        PixelRect(x: 0, y: range.lowerBound, width: stored.width, height: range.count), of: stored)
    }
    (self.file, self.box, self.whole) = (file, box, whole)
    parts = [rows(0..<cut), rows(cut..<stored.height)]
  }

  func render(with helpers: HelperSupply, limit: TimeLimit) throws(PictureError) -> Rendering {
    let joined: Bitmap = try .allocate(whole, isOpaque: true, isCleared: false)
    // A job's limit only asks the schedule, which has a lock.
    nonisolated(unsafe) let limit: TimeLimit = limit
    let outcome = Monitor<Result<PictureInfo, PictureError>?>(nil)
    BackgroundThread.share(among: parts.count) { (number: Int) in
      let part: PixelRect = parts[number]
      do throws(PictureError) {
        let made: Rendering = try helpers.render(
          .part(part, ofFitted: box), of: file, as: .jpeg, limit: limit)
        if let bitmap = made.bitmap { joined.paste(bitmap, x: part.x, y: part.y) }
        outcome.withLock { $0 = $0 ?? .success(made.info) }
      } catch {
        outcome.withLock { $0 = .failure(error) }
      }
    }
    return Rendering(
      info: try outcome.withLock { $0 ?? .failure(.abandoned) }.get(), bitmap: joined)
  }
}
