import Posix

/// Whether an ITU-T H.273 transfer is PQ or HLG, which 8 bits are too few for.
package func isDeepTransfer(_ code: Int) -> Bool { code == 16 || code == 18 }

/// One picture of a HEIC: a grid of HEVC tiles, or a single one.
package struct HEVCPicture: Sendable {
  package struct Tile: Sendable {
    /// In the file: the contents of its `hvcC`, and its slices.
    package let configuration: Range<Int>
    package let slices: Range<Int>
  }

  /// ITU-T H.273 code points, from an `nclx` box.
  package struct Codes: Equatable, Sendable {
    package let primaries: Int
    package let transfer: Int
    package let matrix: Int
    package let isFullRange: Bool
  }

  /// Before the orientation. The last tiles may reach past it.
  package let storedSize: PixelSize
  package let tileSize: PixelSize
  package let columnCount: Int
  /// Row by row.
  package let tiles: [Tile]
  package let orientation: Orientation
  /// Where its ICC profile lies.
  package let profile: Range<Int>?
  package let codes: Codes?

  package var size: PixelSize { orientation.turn(storedSize) }
}

/// A HEIC of the kind that phones write, which libavcodec can take tile by tile. Nil for all that is
/// left to libheif: alpha, crops, overlays, PQ and HLG, other chroma than 4:2:0, and any fault.
package struct HEVCPhoto: Sendable {
  package let main: HEVCPicture
  package let thumbnail: HEVCPicture?
  /// Whether the thumbnail has the picture's turns and colours, and its shape to within a pixel.
  private let isThumbnailTrue: Bool

  package init?(_ file: FileWindow) {
    guard let contents = HEIFItems(file).map(HEVCContents.init), !contents.hasAlpha,
      let number = contents.mainNumber, let main = contents.picture(number)
    else { return nil }
    let thumbnails: [Int] = contents.thumbnails(of: number)
    let small: HEVCPicture? = thumbnails.compactMap(contents.picture).max {
      $0.size.pixelCount < $1.size.pixelCount
    }
    (self.main, thumbnail) = (main, small)
    func profile(of picture: HEVCPicture) -> [UInt8]? {
      picture.profile.map { file.read(at: $0.lowerBound, count: $0.count) }
    }
    isThumbnailTrue =
      small.map { (small: HEVCPicture) -> Bool in
        let (own, whole): (PixelSize, PixelSize) = (small.size, main.size)
        let hasColours: Bool = small.profile != nil || small.codes != nil
        return small.orientation == main.orientation && own.width < whole.width
          && abs(own.width * whole.height - own.height * whole.width)
            <= max(whole.width, whole.height)
          && (!hasColours
            || profile(of: small) == profile(of: main)
              && (main.profile != nil || small.codes?.primaries == main.codes?.primaries))
      } ?? false
  }

  /// Whether the file's own thumbnail is as good as one that is made from the picture.
  package func thumbnailServes(side: Int) -> Bool {
    guard isThumbnailTrue, let thumbnail,
      let plan = try? RenderOrder.thumbnail(side: side).plan(for: PictureInfo(size: main.size))
    else { return false }
    return PixelRect(thumbnail.size).contains(PixelRect(plan.whole))
  }

  /// What has to be decoded. Nil for a preview that the file lacks.
  package func picture(for order: RenderOrder) -> HEVCPicture? {
    switch order {
    case .preview: thumbnail
    case .thumbnail(let side): thumbnailServes(side: side) ? thumbnail : main
    case .fitted, .part, .sheet, .frame: main
    }
  }
}
