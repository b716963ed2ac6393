import TestSupport
import Testing

@testable import Imaging
@testable import Posix

/// Writes a HEIC as a grid of HEVC tiles, which libheif 1.15 can't.
struct HEICBuilder {
  /// An `hvcC` box, and each frame's slices.
  typealias Stream = (configuration: [UInt8], frames: [[UInt8]])

  private let size: PixelSize
  private let tileSide: Int
  var tiles: Stream
  var thumbnail: (stream: Stream, size: PixelSize, properties: [[UInt8]])?
  /// Further boxes, for the picture and for each tile.
  var properties: [[UInt8]] = []
  var tileProperties: [[UInt8]] = []

  /// `source` is a picture of that size in the folder.
  init(
    _ source: String, size: PixelSize, in folder: ScratchFolder, tileSide: Int = 128,
    format: String = "yuv420p", matrix: String = "smpte170m", range: String = "full"
  ) throws {
    (self.size, self.tileSide) = (size, tileSide)
    let grid = size.divided(by: tileSide)
    // An odd side's last chroma is shared with the padding, so that begins one pixel later.
    let (width, height) = (size.width + size.width % 2, size.height + size.height % 2)
    let padding = """
      pad=\(width):\(height),fillborders=right=\(size.width % 2):bottom=\(size.height % 2),\
      pad=\(grid.width * tileSide):\(grid.height * tileSide):color=magenta
      """
    tiles = try Self.encode(
      source, filters: "format=gbrp,\(padding),untile=\(grid.width)x\(grid.height)", in: folder,
      format: format, matrix: matrix, range: range)
  }

  static func encode(
    _ source: String, filters: String, in folder: ScratchFolder, format: String = "yuv420p",
    matrix: String = "smpte170m", range: String = "full"
  ) throws -> Stream {
    try folder.run(
      """
      ffmpeg -nostdin -y -v error -i \(source) -fps_mode passthrough -c:v libx265 -tag:v hvc1 \
        -vf \(filters),scale=out_range=\(range):out_color_matrix=\(matrix),format=\(format) \
        -preset ultrafast -x265-params \
        keyint=1:qp=12:range=\(range):colormatrix=\(matrix):info=0:log-level=none tiles.mp4
      """)
    let bytes = try folder["tiles.mp4"].contents()
    func number(at offset: Int) -> Int { FileWindow(bytes).number(at: offset, length: 4) ?? 0 }
    func place(_ type: String) throws -> Int {
      try #require(bytes.ranges(of: type.utf8).last).lowerBound
    }
    let (start, table) = (try place("hvcC") - 4, try place("stsz") + 8)
    var rest = bytes[try #require(bytes.firstRange(of: "mdat".utf8)).upperBound...]
    let frames = (0..<number(at: table + 4)).map { index in
      let length = number(at: table) > 0 ? number(at: table) : number(at: table + 8 + 4 * index)
      defer { rest = rest.dropFirst(length) }
      return Array(rest.prefix(length))
    }
    return (Array(bytes[start..<start + number(at: start)]), frames)
  }

  static func box(_ type: String, _ parts: [UInt8]...) -> [UInt8] {
    big([8 + parts.joined().count], 4) + Array(type.utf8) + Array(parts.joined())
  }

  static func colour(primaries: Int, matrix: Int = 6, isFull: Bool = true) -> [UInt8] {
    box("colr", Array("nclx".utf8), big([primaries, 13, matrix]), [isFull ? 0x80 : 0])
  }

  private static func big(_ numbers: [Int], _ length: Int = 2) -> [UInt8] {
    numbers.flatMap { number in (0..<length).reversed().map { UInt8(number >> (8 * $0) & 0xFF) } }
  }

  var bytes: [UInt8] {
    func extent(_ size: PixelSize) -> [UInt8] {
      Self.box("ispe", Self.big([0, size.width, size.height], 4))
    }
    let grid = size.divided(by: tileSide)
    let layout = Self.big([0, 0, grid.height - 1, grid.width - 1], 1)
    var items = [
      ("grid", layout + Self.big([size.width, size.height]), [extent(size)] + properties)
    ]
    let shared = [tiles.configuration, extent(PixelSize(tileSide, tileSide))] + tileProperties
    items += tiles.frames.map { ("hvc1", $0, shared) }
    var references = Self.box("dimg", Self.big([1, tiles.frames.count] + Array(2...items.count)))
    if let (stream, size, more) = thumbnail {
      items.append(("hvc1", stream.frames[0], [stream.configuration, extent(size)] + more))
      references += Self.box("thmb", Self.big([items.count, 1, 1]))
    }
    var store: [[UInt8]] = []
    for property in items.flatMap(\.2) where !store.contains(property) { store.append(property) }

    func head(dataAt start: Int) -> [UInt8] {
      var (entries, places, links, offset) = ([UInt8](), [UInt8](), [UInt8](), start)
      for (number, (type, data, own)) in zip(1..., items) {
        let isHidden = (2..<2 + tiles.frames.count).contains(number) ? 1 : 0
        entries += Self.box("infe", Self.big([0x200, isHidden, number, 0]), Array(type.utf8), [0])
        places += Self.big([number, 0, 1]) + Self.big([offset, data.count], 4)
        let indices = own.compactMap(store.firstIndex).map { 0x81 + $0 }
        links += Self.big([number]) + Self.big([own.count] + indices, 1)
        offset += data.count
      }
      let zeros = [UInt8](repeating: 0, count: 4)
      return Self.box("ftyp", Array("heic\0\0\0\0mif1heic".utf8))
        + Self.box(
          "meta", zeros,
          Self.box("hdlr", zeros, zeros, Array("pict".utf8), zeros, zeros, zeros, [0]),
          Self.box("pitm", Self.big([0, 0, 1])),
          Self.box("iinf", Self.big([0, 0, items.count]), entries),
          Self.box("iref", zeros, references),
          Self.box(
            "iprp", Self.box("ipco", Array(store.joined())),
            Self.box("ipma", Self.big([0, items.count], 4), links)),
          Self.box("iloc", Self.big([0, 0, 0x4400, items.count]), places))
    }
    return head(dataAt: head(dataAt: 0).count + 8) + Self.box("mdat", items.flatMap(\.1))
  }
}
