import Posix

/// What the program asks of the helper.
package struct HelperRequest: Equatable {
  package var path: FilePath
  package var order: RenderOrder

  package init(path: FilePath, order: RenderOrder) {
    self.path = path
    self.order = order
  }

  package var encoded: [UInt8] {
    var writer = ByteWriter()
    writer.put(run: path.bytes)
    switch order {
    case .preview: writer.put(0)
    case .thumbnail(let side): writer.put(1, side)
    case .fitted(let box): writer.put(2, box.width, box.height)
    case .frame(let index, let box): writer.put(3, index, box.width, box.height)
    case .sheet(let block):
      writer.put(
        4, block.level, block.tiles.x, block.tiles.y, block.tiles.width, block.tiles.height)
    }
    return writer.bytes
  }
}

extension HelperRequest {
  package init(decoding bytes: [UInt8]) throws(ByteReader.Malformed) {
    var reader = ByteReader(bytes)
    path = FilePath(bytes: try reader.run())
    switch try reader.number(in: 0...4) {
    case 0: order = .preview
    case 1: order = .thumbnail(side: try reader.number())
    case 2: order = .fitted(PixelSize(width: try reader.number(), height: try reader.number()))
    case 3:
      order = .frame(
        try reader.number(), PixelSize(width: try reader.number(), height: try reader.number()))
    default:
      order = .sheet(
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

/// What the helper answers. A bitmap's pixels follow the message, so they are never copied.
enum HelperReply: Equatable {
  case failure(PictureError)
  case noPixels(PictureInfo)
  case pixels(PictureInfo, size: PixelSize, isOpaque: Bool)

  /// The helper has parsed a stranger's file, so its answer is checked like one.
  init(decoding bytes: [UInt8]) throws(ByteReader.Malformed) {
    var reader = ByteReader(bytes)
    switch try reader.number(in: 0...2) {
    case 0: self = .failure(PictureError(String(decoding: try reader.run(), as: UTF8.self)))
    case 1: self = .noPixels(try PictureInfo(from: &reader))
    default:
      let info = try PictureInfo(from: &reader)
      let width: Int = try reader.number(in: 1...Limits.bitmapPixelCount)
      let height: Int = try reader.number(in: 1...(Limits.bitmapPixelCount / width))
      self = .pixels(
        info, size: PixelSize(width: width, height: height), isOpaque: try reader.number() != 0)
    }
  }

  var encoded: [UInt8] {
    var writer = ByteWriter()
    switch self {
    case .failure(let error):
      writer.put(0)
      writer.put(run: Array(error.reason.utf8))
    case .noPixels(let info):
      writer.put(1)
      info.write(to: &writer)
    case .pixels(let info, let size, let isOpaque):
      writer.put(2)
      info.write(to: &writer)
      writer.put(size.width, size.height, isOpaque ? 1 : 0)
    }
    return writer.bytes
  }
}
