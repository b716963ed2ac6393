import TestSupport

@testable import Decoding
@testable import Imaging
@testable import Library
@testable import Model
@testable import Posix

/// Makes a flat miniature, twice as wide as high, whose grey is the last byte of the file.
final class FlatMaker: MiniatureMaking {
  let made = Monitor<[String]>([])
  /// Files whose names begin so aren't finished until this is nil.
  let held = Monitor<String?>(nil)

  func make(of path: FilePath, until stop: Cancellation) throws(PictureError) -> (
    size: PixelSize, miniature: Miniature
  ) {
    let name = path.lastComponent.text
    _ = held.wait { $0.map(name.hasPrefix) == true ? nil : true }
    guard let grey = try? path.contents().last else { throw .empty }
    made.withLock { $0.append(name) }
    guard let bitmap = Bitmap(size: PixelSize(width: 128, height: 64), isOpaque: true)
    else { throw .outOfMemory }
    bitmap.pixels.update(repeating: 0xFF00_0000 | UInt32(grey) * 0x01_0101, count: 128 * 64)
    return (bitmap.size, try Miniature(of: bitmap))
  }

}

extension ScratchFolder {
  /// `trip/0.jpg` and on. The names run against the dates, and each has the grey of `grey(of:)`.
  convenience init(roll count: Int) throws {
    try self.init()
    for number in 0..<count {
      try write(
        jpeg(taken: "\(2025 - number):03:04 12:00:00") + [UInt8(Self.grey(of: "\(number)"))],
        to: "trip/\(number).jpg")
    }
  }

  static func grey(of name: String) -> Int { (Int(name.prefix { $0.isNumber }) ?? 0) % 15 * 17 }

  var index: FilePath { self["cache/fluidview/\(IndexFile.name)"] }
}

extension LibraryRig {
  /// In date order, with everything asked for.
  convenience init(
    indexing folder: ScratchFolder, maker: FlatMaker = FlatMaker(),
    adjust: (inout LibraryOptions) -> Void = { _ in }
  ) throws {
    try self.init(folder, recursive: true, order: .date) {
      ($0.miniatureMaker, $0.restSeconds) = (maker, 0)
      adjust(&$0)
    }
    try send(.index(first: snapshot.ids[...]))
  }

  /// The green of each miniature's last pixel, to the nearest 17, by name.
  func greys(side: Int) -> [String: Int] {
    var greys: [String: Int] = [:]
    snapshot.miniatures?.read(snapshot.ids[...], leastSide: side) { index, side, pixels in
      greys[snapshot[index].name] = (Int(pixels[side * side - 1] >> 8 & 255) + 8) / 17 * 17
    }
    return greys
  }

  var expectedGreys: [String: Int] {
    Dictionary(uniqueKeysWithValues: names.map { ($0, ScratchFolder.grey(of: $0)) })
  }
}
