import CPlayer
import Decoding
import Imaging
import Posix

/// One picture of a HEIC, of which only the tiles that are needed are decoded.
final class HEVCReader: RasterReader {
  private static let divisors: [Int] = [2, 4, 8, 16]
  /// Averaged squares that are hardly more than the pixels wanted would be soft once resized.
  private static let leastSurplus: Double = 1.4

  let hasAlpha: Bool = false
  let threadCount: Int
  private let picture: HEVCPicture
  private let file: OpenFile
  private let declared: ColourSpace?
  /// What the video stream says, which counts where the container says nothing.
  private var coded: ColourSpace = .sRGB

  static func render(_ order: RenderOrder, of file: OpenFile) throws(PictureError) -> Rendering {
    guard let photo = HEVCPhoto(FileWindow(file)) else { throw .unsupported }
    let info = PictureInfo(size: photo.main.size)
    guard let picture = photo.picture(for: order) else { return Rendering(info: info, bitmap: nil) }
    let reader = HEVCReader(picture, of: photo, in: file, threadCount: order.threadCount)
    guard order != .preview else {
      return Rendering(
        info: info, bitmap: try? reader.render(order).bitmap?.removingBars(toMatch: info.size))
    }
    let (region, whole): (PixelRect, PixelSize) = try order.plan(for: info)
    return Rendering(info: info, bitmap: try reader.render(region, of: whole))
  }

  private init(_ picture: HEVCPicture, of photo: HEVCPhoto, in file: OpenFile, threadCount: Int) {
    (self.picture, self.file, self.threadCount) = (picture, file, threadCount)
    func colourSpace(of picture: HEVCPicture) -> ColourSpace? {
      picture.profile.map { .profile(file.read(at: $0.lowerBound, count: $0.count)) }
        ?? picture.codes.map { .coded(primaries: $0.primaries, transfer: $0.transfer) }
    }
    declared = colourSpace(of: picture) ?? colourSpace(of: photo.main)
  }

  var info: PictureInfo { PictureInfo(size: picture.size) }
  var orientation: Orientation { picture.orientation }
  var colourSpace: ColourSpace { declared ?? coded }

  func sourceSize(for stored: PixelSize) -> PixelSize {
    picture.storedSize.divided(by: divisor(for: stored))
  }

  func overhang(for stored: PixelSize) -> SIMD2<Double> {
    picture.storedSize.overhang(dividedBy: divisor(for: stored))
  }

  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    defer { withExtendedLifetime(resampler) {} }
    let window = PixelRect(fv_resampler_window(resampler.handle))
    let rows = TileRows(picture, in: file, divisor: divisor(for: stored), window: window)
    var line = [UInt32](repeating: 0, count: window.width)
    try rows.decode(threadCount: threadCount) { (tiles: [TileRows.Placed]) in
      coded = tiles[0].tile.space
      let band: PixelRect = tiles[0].area.intersection(window)
      for y in band.y..<band.maxY {
        line.withUnsafeMutableBufferPointer { line in
          for (tile, area) in tiles {
            let part: PixelRect = area.intersection(window)
            let from: Int = (y - area.y) * area.width + part.x - area.x
            (line.baseAddress! + part.x - window.x)
              .update(from: tile.bitmap.pixels + from, count: part.width)
          }
        }
        line.withUnsafeBytes {
          fv_resampler_push(resampler.handle, $0.baseAddress, FV_LAYOUT_NATIVE)
        }
      }
    }
  }

  /// Tiles are shrunk one by one, so no square may lie across two.
  private func divisor(for stored: PixelSize) -> Int {
    let tile: PixelSize = picture.tileSize
    let possible: [Int] = Self.divisors.filter {
      picture.tiles.count == 1 || tile.width.isMultiple(of: $0) && tile.height.isMultiple(of: $0)
    }
    return possible.first { picture.storedSize.divided(by: $0) == stored }
      ?? picture.storedSize.largestDivisor(
        of: possible, keeping: stored.scaled(by: Self.leastSurplus))
  }
}
