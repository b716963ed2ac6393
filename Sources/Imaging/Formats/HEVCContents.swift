import Posix

/// Finds the HEVC pictures among a HEIC's items.
struct HEVCContents {
  private typealias Property = HEIFItems.Property

  /// A larger tile is left to libheif, whose helper keeps it for zooming.
  private static let tilePixelLimit: Int = 32_000_000
  private static let tileByteLimit: Int = 64 << 20
  private static let thumbnailLimit: Int = 4
  private static let alphaNames: [String] = [
    "urn:mpeg:hevc:2015:auxid:1\0", "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha",
    "urn:mpeg:avc:2015:auxid:1\0",
  ]
  private static let knownProperties: Set<String> = [
    "hvcC", "ispe", "colr", "pixi", "irot", "imir", "pasp", "clli", "mdcv",
  ]

  private let items: HEIFItems
  private let types: [Int: String]
  private let properties: [Int: [Property]]
  private let places: [Int: (range: Range<Int>, isWhole: Bool)]
  private let references: [HEIFItems.Reference]
  private var file: FileWindow { items.file }

  init(_ items: HEIFItems) {
    self.items = items
    types = items.items.reduce(into: [:]) {
      $0[$1.number] = String(decoding: $1.labels.prefix(4), as: UTF8.self)
    }
    (properties, places, references) = (items.properties, items.places, items.references)
  }

  /// Where that is a tone map, the plain picture from which it is derived.
  var mainNumber: Int? {
    items.mainItem.flatMap { types[$0.number] == "tmap" ? inputs(of: $0.number).first : $0.number }
  }

  var hasAlpha: Bool {
    properties.values.joined().contains { property in
      property.type == "auxC"
        && Self.alphaNames.contains { file.holds($0, at: property.contents.lowerBound + 4) }
    }
  }

  func thumbnails(of number: Int) -> [Int] {
    references.filter { $0.type.elementsEqual("thmb".utf8) && $0.to.contains(number) }
      .prefix(Self.thumbnailLimit).map(\.from)
  }

  func picture(_ number: Int) -> HEVCPicture? {
    let isGrid: Bool = types[number] == "grid"
    let parts: [Int] = isGrid ? inputs(of: number) : [number]
    guard let own = properties[number], Self.areUnderstood(own), let first = parts.first,
      let tileSize = size(of: first), tileSize.pixelCount <= Self.tilePixelLimit,
      let size = size(of: number)
    else { return nil }
    var tiles: [HEVCPicture.Tile] = []
    for part in parts {
      guard let tile = tile(part), self.size(of: part) == tileSize,
        !isGrid || orientation(of: part) == .upright
      else { return nil }
      tiles.append(tile)
    }
    let columnCount: Int = (size.width + tileSize.width - 1) / tileSize.width
    let rowCount: Int = (size.height + tileSize.height - 1) / tileSize.height
    let colours: [Property] = (own + (properties[first] ?? [])).filter { $0.type == "colr" }
    let codes: HEVCPicture.Codes? = colours.lazy.compactMap(codes(in:)).first
    guard tiles.count == columnCount * rowCount,
      !isGrid || isGridStated(number, columns: columnCount, rows: rowCount, size: size),
      !isDeepTransfer(codes?.transfer ?? 0)
    else { return nil }
    return HEVCPicture(
      storedSize: size, tileSize: tileSize, columnCount: columnCount, tiles: tiles,
      orientation: orientation(of: number), profile: colours.lazy.compactMap(profile(in:)).first,
      codes: codes)
  }

  private static func areUnderstood(_ properties: [Property]) -> Bool {
    properties.allSatisfy {
      knownProperties.contains($0.type) || !$0.isEssential && $0.type != "clap"
    }
  }

  private func inputs(of number: Int) -> [Int] {
    references.first { $0.from == number && $0.type.elementsEqual("dimg".utf8) }?.to ?? []
  }

  private func size(of number: Int) -> PixelSize? {
    properties[number]?.first { $0.type == "ispe" }.flatMap(items.size(statedBy:)).flatMap {
      (try? Limits.check($0, isStreamed: false)) == nil ? nil : $0
    }
  }

  private func tile(_ number: Int) -> HEVCPicture.Tile? {
    guard types[number] == "hvc1", let own = properties[number], Self.areUnderstood(own),
      let configuration = own.first(where: { $0.type == "hvcC" })?.contents,
      let place = places[number], place.isWhole,
      (1...Self.tileByteLimit).contains(place.range.count),
      configuration.count <= FileParts.byteLimit,
      max(place.range.upperBound, configuration.upperBound) <= file.byteCount,
      // The chroma's format, and then the bits of luma and of chroma beyond 8.
      let sampling = file.number(at: configuration.lowerBound + 16, length: 3),
      [0x01_00_00, 0x01_02_02].contains(sampling & 0x03_07_07)
    else { return nil }
    return HEVCPicture.Tile(configuration: configuration, slices: place.range)
  }

  private func isGridStated(_ number: Int, columns: Int, rows: Int, size: PixelSize) -> Bool {
    guard let start = places[number]?.range.lowerBound,
      let flags = file.number(at: start, length: 2), flags <= 1
    else { return false }
    let length: Int = flags == 0 ? 2 : 4
    let fields: [(offset: Int, length: Int)] = [(2, 1), (3, 1), (4, length), (4 + length, length)]
    return fields.map { file.number(at: start + $0.offset, length: $0.length) }
      == [rows - 1, columns - 1, size.width, size.height]
  }

  private func orientation(of number: Int) -> Orientation {
    (properties[number] ?? []).reduce(.upright) { (sofar: Orientation, property) in
      switch property.type {
      case "irot": sofar.turned(by: -items.version(of: property.contents))
      // 0 swaps the top and the bottom.
      case "imir": sofar.mirrored.turned(by: items.version(of: property.contents) % 2 == 0 ? 2 : 0)
      default: sofar
      }
    }
  }

  private func profile(in colour: Property) -> Range<Int>? {
    let isProfile: Bool = ["prof", "rICC"].contains {
      file.holds($0, at: colour.contents.lowerBound)
    }
    return isProfile && colour.contents.count > 4
      ? colour.contents.dropFirst(4).prefix(FileParts.byteLimit) : nil
  }

  private func codes(in colour: Property) -> HEVCPicture.Codes? {
    guard file.holds("nclx", at: colour.contents.lowerBound),
      let bits = file.number(at: colour.contents.lowerBound + 4, length: 7)
    else { return nil }
    return HEVCPicture.Codes(
      primaries: bits >> 40, transfer: bits >> 24 & 0xFFFF, matrix: bits >> 8 & 0xFFFF,
      isFullRange: bits & 0x80 != 0)
  }
}
