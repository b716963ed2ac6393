import CCairo
import Glibc
import Testing

@testable import Drawing
@testable import Imaging
@testable import Posix

struct CanvasTests {
  let bitmap: Bitmap
  let canvas: Canvas

  init() throws {
    bitmap = try #require(Bitmap(size: PixelSize(width: 20, height: 20), isOpaque: false))
    canvas = Canvas(bitmap)
  }

  private func pixel(_ x: Int, _ y: Int) -> UInt32 { bitmap.pixels[y * 20 + x] }

  @Test func fillsWithPremultipliedColourThroughTheTransform() {
    canvas.translate(x: 10, y: 0)
    canvas.scale(5)
    canvas.fill("M0 0 L1 0 L1 1 L0 1 Z", color: Paint(red: 1, green: 0, blue: 0, alpha: 0.2))
    #expect([pixel(10, 0), pixel(14, 4)] == [0x3333_0000, 0x3333_0000])
    #expect([pixel(9, 0), pixel(15, 4), pixel(14, 5)] == [0, 0, 0])
  }

  @Test func strokesHaveRoundCaps() {
    canvas.stroke("M8 10 L12 10", width: 12, color: 0xFFFFFF)
    #expect(pixel(3, 10) == 0xFFFF_FFFF)
    #expect(pixel(2, 4) == 0)
  }

  @Test func gradientsRunThroughTheirColours() {
    canvas.flood(.vertical([0xFF0000, 0x00FF00, 0x0000FF], 5.5, 15.5))
    #expect([pixel(3, 0), pixel(3, 19)] == [0xFFFF_0000, 0xFF00_00FF])
    #expect(pixel(3, 10) >> 8 & 0xFF > 250)
  }

  @Test func clipsAndErasingEndWithTheirBlocks() {
    canvas.flood(0xFFFFFF)
    canvas.clipped(to: .box(0, 0, 10, 20)) { canvas.erasing { canvas.flood(0x000000) } }
    canvas.fill(.box(0, 0, 20, 5), 0x0000FF)
    #expect([pixel(5, 10), pixel(15, 10), pixel(15, 2)] == [0, 0xFFFF_FFFF, 0xFF00_00FF])
  }

  @Test(arguments: [(true, 0x0012_3456, 0xFF12_3456), (false, 0x3333_0000, 0x3333_0000)])
  func pngKeepsAlphaUnlessOpaque(isOpaque: Bool, written: Int, read: Int) throws {
    var template: [CChar] = Array("/tmp/fluidview-canvas-XXXXXX".utf8CString)
    close(mkstemp(&template))
    defer { unlink(template) }
    bitmap.isOpaque = isOpaque
    bitmap.pixels[0] = UInt32(written)
    try bitmap.writePNG(
      to: FilePath(bytes: template.dropLast().map(UInt8.init(truncatingIfNeeded:))))

    let surface = cairo_image_surface_create_from_png(template)
    defer { cairo_surface_destroy(surface) }
    let data = try #require(cairo_image_surface_get_data(surface))
    #expect((cairo_image_surface_get_format(surface) == CAIRO_FORMAT_RGB24) == isOpaque)
    #expect(UnsafeRawPointer(data).load(as: UInt32.self) == UInt32(read))
  }

  @Test func pngThrowsForAMissingFolder() {
    #expect(throws: PictureError.self) { try bitmap.writePNG(to: FilePath("/no/such/folder.png")) }
  }
}
