import CImaging
import Posix

/// One of EXIF's eight ways in which stored pixels relate to the upright picture.
package struct Orientation: Equatable, Sendable {
  package static let upright: Orientation = Orientation(exif: 1)
  private static let tag: Int = 0x0112

  /// Each is a quarter turn clockwise from the one before: as stored, and mirrored.
  private static let cycles: [[Int]] = [[1, 6, 3, 8], [2, 7, 4, 5]]

  package let exif: Int

  /// A value that means nothing counts as upright.
  package init(exif: Int) { self.exif = (1...8).contains(exif) ? exif : 1 }

  /// Reads it from EXIF data, with or without the label that a JPEG puts first.
  package init(exifBlock bytes: [UInt8]) {
    let label = "Exif\0\0"
    let file = FileWindow(bytes)
    let tiff = TIFFDirectories(file, at: file.holds(label, at: 0) ? label.utf8.count : 0)
    self.init(exif: tiff.flatMap { $0.integer($0.fields(in: $0.firstDirectory)[Self.tag]) } ?? 1)
  }

  private var swapsSides: Bool { exif >= 5 }
  private var startsAtRight: Bool { [2, 3, 7, 8].contains(exif) }
  private var startsAtBottom: Bool { [3, 4, 6, 7].contains(exif) }

  /// After some more quarter turns, clockwise.
  package func turned(by quarters: Int) -> Orientation {
    let cycle: [Int] = Self.cycles[Self.cycles[0].contains(exif) ? 0 : 1]
    return Orientation(exif: cycle[((cycle.firstIndex(of: exif) ?? 0) + quarters) & 3])
  }

  /// After left and right are then swapped.
  var mirrored: Orientation { Orientation(exif: [2, 1, 4, 3, 6, 5, 8, 7][exif - 1]) }

  /// The upright size for a stored one, and the other way round.
  package func turn(_ size: PixelSize) -> PixelSize { swapsSides ? size.transposed : size }

  /// Where an area of the upright picture, which measures `whole`, lies in the stored one.
  package func stored(_ area: PixelRect, of whole: PixelSize) -> PixelRect {
    var stored: PixelRect =
      swapsSides ? PixelRect(x: area.y, y: area.x, width: area.height, height: area.width) : area
    if startsAtRight { stored.x = turn(whole).width - stored.maxX }
    if startsAtBottom { stored.y = turn(whole).height - stored.maxY }
    return stored
  }

  /// Where an area of the stored picture, which measures `whole`, lies in the upright one.
  package func upright(_ area: PixelRect, of whole: PixelSize) -> PixelRect {
    // Only the two plain quarter turns don't undo themselves.
    Orientation(exif: exif == 6 ? 8 : exif == 8 ? 6 : exif).stored(area, of: whole)
  }

  package func makeUpright(_ stored: Bitmap) throws(PictureError) -> Bitmap {
    if self == .upright { return stored }
    let bitmap: Bitmap = try .allocate(
      turn(stored.size), isOpaque: stored.isOpaque, coding: stored.coding, isCleared: false)
    guard stored.coding == .rgb else {
      for (from, to) in zip(stored.planes, bitmap.planes) {
        fv_orient_plane(
          from.bytes, Int32(from.size.width), Int32(from.size.height), Int32(exif), to.bytes)
      }
      return bitmap
    }
    fv_orient(
      stored.pixels, Int32(stored.size.width), Int32(stored.size.height), Int32(exif),
      bitmap.pixels)
    return bitmap
  }
}
