import CSDL2
import Imaging

/// A face opened at one size, which shapes and draws runs. Owns the SDL_ttf font.
final class Font {
  /// A drawn run. Colour faces give their colours; others give black with coverage in the alpha.
  struct Drawing {
    var bitmap: Bitmap
    /// Rows from the top.
    var baseline: Int
  }

  /// The height of an emoji's box, in ems, as other toolkits draw it.
  private static let emojiHeight: Double = 1.17

  private let handle: OpaquePointer
  /// What a fixed-size face's drawings are shrunk by to suit the size asked; else 1.
  private let scale: Double

  init?(face: FontFace, pixelSize: Int) {
    guard TTF_Init() == 0 else { return nil }
    // At SDL_ttf's 72 dots an inch, a point is a pixel.
    guard let handle = TTF_OpenFontIndex(face.path, Int32(pixelSize), face.index)
    else {
      TTF_Quit()
      return nil
    }
    self.handle = handle
    let height = Double(max(TTF_FontHeight(handle), 1))
    scale = face.hasFixedSize ? Self.emojiHeight * Double(pixelSize) / height : 1
    // Snaps only heights to the pixel grid, so that spacing stays as the designer drew it.
    if !face.isColor { TTF_SetFontHinting(handle, TTF_HINTING_LIGHT_SUBPIXEL) }
  }

  deinit {
    TTF_CloseFont(handle)
    TTF_Quit()
  }

  /// In pixels.
  func width(of run: TextRun) -> Int {
    prepare(for: run)
    var width: Int32 = 0
    return TTF_SizeUTF8(handle, run.text, &width, nil) == 0 ? scaled(Int(width)) : 0
  }

  /// Nil for a run with no width.
  func draw(_ run: TextRun) -> Drawing? {
    prepare(for: run)
    let black = SDL_Color(r: 0, g: 0, b: 0, a: 255)
    guard
      let surface = TTF_RenderUTF8_Blended(
        handle, run.text, black)
    else { return nil }
    defer { SDL_FreeSurface(surface) }
    let size = PixelSize(width: Int(surface.pointee.w), height: Int(surface.pointee.h))
    guard let bitmap = Bitmap(size: size, isOpaque: false),
      let pixels = surface.pointee.pixels
    else { return nil }
    for row in 0..<size.height {
      UnsafeMutableRawPointer(bitmap.pixels + row * size.width)
        .copyMemory(from: pixels + row * Int(surface.pointee.pitch), byteCount: bitmap.bytesPerRow)
    }
    let baseline: Int = Int(TTF_FontAscent(handle)) + rowsAboveAscent(in: bitmap)
    guard scale != 1 else { return Drawing(bitmap: bitmap, baseline: baseline) }
    let wanted = PixelSize(width: scaled(size.width), height: scaled(size.height))
    return (try? bitmap.resized(to: wanted))
      .map { Drawing(bitmap: $0, baseline: scaled(baseline)) }
  }

  private func prepare(for run: TextRun) {
    TTF_SetFontDirection(handle, run.isRightToLeft ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR)
    TTF_SetFontScriptName(handle, run.script.tag)
  }

  private func scaled(_ length: Int) -> Int { Int((Double(length) * scale).rounded()) }

  /// SDL_ttf grows the surface for marks beyond the face's ascent or descent, and doesn't say at
  /// which end. An end that grew has ink at its edge.
  private func rowsAboveAscent(in bitmap: Bitmap) -> Int {
    let extraRows: Int = bitmap.size.height - Int(TTF_FontHeight(handle))
    guard extraRows > 0, let ink = bitmap.inkedRows, ink.lowerBound <= 1 else {
      return 0
    }
    return ink.upperBound == bitmap.size.height ? (extraRows + 1) / 2 : extraRows
  }
}
