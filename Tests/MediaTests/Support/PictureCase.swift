import Foundation
import TestSupport
import Testing

@testable import Imaging
@testable import Posix

/// An entry of `Tests/Pictures/expected.json`.
struct PictureCase: Decodable, Sendable {
  static let folder = ScratchFolder.cases
  /// The colours that most of the cases show.
  static let colours = [[200, 50, 40], [40, 170, 70], [40, 80, 200], [230, 200, 40]]

  static let all: [String: PictureCase] = {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    return (try? decoder.decode([String: Self].self, from: Data(path("expected.json").contents())))
      ?? [:]
  }()

  static func path(_ name: String) -> FilePath { folder.appending(name) }

  let shows: Bool
  let width: Int?
  let height: Int?
  let quadrants: [[Int]]?
  let tolerance: Int?
  let alpha: [Int]?
  let scalable: Bool?
  let frames: [[[Int]]]?
}

extension Bitmap {
  /// Premultiplied red, green and blue, then alpha.
  func channels(x: Int, y: Int) -> [Int] {
    [16, 8, 0, 24].map { Int(pixels[y * size.width + x] >> $0 & 0xFF) }
  }

  func expectQuadrants(
    _ colours: [[Int]] = PictureCase.colours, alpha: [Int]? = nil, tolerance: Int = 5,
    _ comment: Comment? = nil, sourceLocation: SourceLocation = #_sourceLocation
  ) {
    for (index, colour) in colours.enumerated() {
      let opacity = alpha?[index] ?? 255
      let expected = colour.map { ($0 * opacity + 127) / 255 } + [opacity]
      let found = channels(
        x: size.width * (1 + index % 2 * 2) / 4, y: size.height * (1 + index / 2 * 2) / 4)
      #expect(
        zip(found, expected).allSatisfy { abs($0 - $1) <= tolerance },
        "\(comment ?? "") quadrant \(index) is \(found), not \(expected)",
        sourceLocation: sourceLocation)
    }
  }

  /// The mean and the largest difference of a channel, over up to 50,000 scattered pixels.
  func difference(from other: Bitmap) throws -> (mean: Double, largest: Int) {
    try #require(size == other.size)
    var (total, largest, count) = (0, 0, 0)
    for index in stride(from: 0, to: size.pixelCount, by: size.pixelCount / 25_000 | 1) {
      var (left, right) = (pixels[index], other.pixels[index])
      count += 4
      while left != right {
        let gap = abs(Int(left & 0xFF) - Int(right & 0xFF))
        total += gap
        largest = max(largest, gap)
        (left, right) = (left >> 8, right >> 8)
      }
    }
    return (Double(total) / Double(count), largest)
  }

  static func painted(_ size: PixelSize, _ pixel: (_ x: Int, _ y: Int) -> UInt32) throws -> Bitmap {
    let bitmap = try Bitmap.allocate(size, isOpaque: false)
    for index in 0..<size.pixelCount {
      bitmap.pixels[index] = pixel(index % size.width, index / size.width)
    }
    bitmap.settleAlpha()
    return bitmap
  }
}
