import Posix

/// What the program asks of a helper. A picture's file goes along as an open descriptor.
package enum HelperRequest: Equatable, Sendable {
  /// What to make of the pixels, besides or instead of returning them.
  package enum Packing: Int, CaseIterable, Sendable {
    case none
    /// Also a JPEG for the thumbnail cache.
    case thumbnail
    /// Only a `Miniature`'s records.
    case miniature
  }

  case render(RenderOrder, PictureFormat, Packing)
  /// Of a JPEG.
  case embeddedPreview(isForScreen: Bool)
  case embeddedMiniature
  case unpackThumbnail([UInt8], to: PixelSize, Packing)
  case unpackMiniatures([[UInt8]], side: Int)
  case inflate([UInt8])
  case readXMP([UInt8])
  case clip(ClipRequest)
  case editSidecar(SidecarEdit)

  package var encoded: [UInt8] {
    var writer = ByteWriter()
    switch self {
    case .render(let order, let format, let packing):
      writer.put(0)
      order.write(to: &writer)
      writer.put(format.rawValue, packing.rawValue)
    case .embeddedPreview(let isForScreen): writer.put(1, isForScreen ? 1 : 0)
    case .embeddedMiniature: writer.put(2)
    case .unpackThumbnail(let jpeg, let size, let packing):
      writer.put(3)
      writer.put(run: jpeg)
      writer.put(size.width, size.height, packing.rawValue)
    case .unpackMiniatures(let jpegs, let side):
      writer.put(4)
      writer.put(runs: jpegs)
      writer.put(side)
    case .inflate(let bytes):
      writer.put(5)
      writer.put(run: bytes)
    case .readXMP(let packet):
      writer.put(6)
      writer.put(run: packet)
    case .clip(let request):
      writer.put(7)
      request.write(to: &writer)
    case .editSidecar(let edit):
      writer.put(8)
      edit.write(to: &writer)
    }
    return writer.bytes
  }

  package init(decoding bytes: [UInt8]) throws(ByteReader.Malformed) {
    var reader = ByteReader(bytes)
    self =
      switch try reader.number(in: 0...8) {
      case 0:
        .render(
          try RenderOrder(from: &reader), try reader.choice(of: PictureFormat.allCases),
          try reader.choice(of: Packing.allCases))
      case 1: .embeddedPreview(isForScreen: try reader.flag())
      case 2: .embeddedMiniature
      case 3:
        .unpackThumbnail(
          try reader.run(), to: try PixelSize(ofBitmapFrom: &reader),
          try reader.choice(of: Packing.allCases))
      case 4: .unpackMiniatures(try reader.runs(), side: try reader.number(in: 1...Miniature.side))
      case 5: .inflate(try reader.run())
      case 6: .readXMP(try reader.run())
      case 7: .clip(try ClipRequest(from: &reader))
      default: .editSidecar(try SidecarEdit(from: &reader))
      }
  }
}

extension RenderOrder {
  fileprivate func write(to writer: inout ByteWriter) {
    switch self {
    case .preview: writer.put(0)
    case .thumbnail(let side): writer.put(1, side)
    case .fitted(let box): writer.put(2, box.width, box.height)
    case .frame(let index, let box): writer.put(3, index, box.width, box.height)
    case .part(let region, let box):
      writer.put(5, region.x, region.y, region.width, region.height, box.width, box.height)
    case .sheet(let block):
      writer.put(
        4, block.level, block.tiles.x, block.tiles.y, block.tiles.width, block.tiles.height)
    }
  }

  fileprivate init(from reader: inout ByteReader) throws(ByteReader.Malformed) {
    self =
      switch try reader.number(in: 0...5) {
      case 0: .preview
      case 1: .thumbnail(side: try reader.number())
      case 2: .fitted(PixelSize(width: try reader.number(), height: try reader.number()))
      case 3:
        .frame(
          try reader.number(), PixelSize(width: try reader.number(), height: try reader.number()))
      case 5:
        .part(
          PixelRect(
            x: try reader.number(in: 0...Limits.side), y: try reader.number(in: 0...Limits.side),
            width: try reader.number(in: 1...Limits.side),
            height: try reader.number(in: 1...Limits.side)),
          ofFitted: PixelSize(width: try reader.number(), height: try reader.number()))
      default:
        .sheet(
          TileBlock(
            level: try reader.number(in: TileBlock.levels),
            tiles: PixelRect(
              x: try reader.number(in: TileBlock.positions),
              y: try reader.number(in: TileBlock.positions),
              width: try reader.number(in: 1...TileBlock.sheetTileCount),
              height: try reader.number(in: 1...TileBlock.sheetTileCount))))
      }
  }
}

extension PixelSize {
  /// A size that one decode may return.
  package init(ofBitmapFrom reader: inout ByteReader) throws(ByteReader.Malformed) {
    width = try reader.number(in: 1...Limits.bitmapPixelCount)
    height = try reader.number(in: 1...(Limits.bitmapPixelCount / width))
  }
}
