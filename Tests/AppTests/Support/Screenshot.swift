import CCairo
import Layout
import Testing

typealias RGB = SIMD3<Int>

extension RGB {
  /// The most that any channel differs.
  func distance(to other: RGB) -> Int { Swift.max((self &- other).max(), (other &- self).max()) }
}

/// A PNG file that a script's `shot` wrote.
struct Screenshot {
  let width: Int
  let height: Int
  private let pixels: [UInt32]

  init(path: String) throws {
    let surface = cairo_image_surface_create_from_png(path)
    defer { cairo_surface_destroy(surface) }
    let data = try #require(cairo_image_surface_get_data(surface))
    width = Int(cairo_image_surface_get_width(surface))
    height = Int(cairo_image_surface_get_height(surface))
    let words = UnsafeRawPointer(data).assumingMemoryBound(to: UInt32.self)
    pixels = Array(UnsafeBufferPointer(start: words, count: width * height))
  }

  subscript(x: Int, y: Int) -> RGB {
    let pixel = Int(pixels[y * width + x])
    return [pixel >> 16 & 0xFF, pixel >> 8 & 0xFF, pixel & 0xFF]
  }

  subscript(point: Point) -> RGB { self[Int(point.x), Int(point.y)] }

  /// The colour at a fraction of a frame's width and height.
  subscript(frame: Rect, x: Double, y: Double) -> RGB {
    self[frame.origin + Point(x: frame.width * x, y: frame.height * y)]
  }

  /// The middles of a frame's quarters, by rows.
  func quadrants(in frame: Rect) -> [RGB] {
    [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].map { self[frame, $0.0, $0.1] }
  }

  /// The mean difference of a pixel, over a sample of them.
  func difference(from other: Screenshot) -> Double {
    let places = Array(stride(from: 0, to: pixels.count, by: 53))
    let total = places.reduce(0) {
      $0 + self[$1 % width, $1 / width].distance(to: other[$1 % width, $1 / width])
    }
    return Double(total) / Double(places.count)
  }
}

extension Screenshot: CustomTestStringConvertible {
  var testDescription: String { "a \(width)x\(height) screenshot" }
}
