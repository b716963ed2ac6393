import CSDL2
import Imaging

/// The GPU's copy of each bitmap. A texture lives as long as its bitmap does.
final class TextureCache {
  /// For premultiplied colour, which filters without dark fringes.
  static var premultipliedBlend: SDL_BlendMode {
    SDL_ComposeCustomBlendMode(
      SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
      SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD)
  }

  private final class Entry {
    weak var bitmap: Bitmap?
    let texture: OpaquePointer
    let size: PixelSize
    let coding: Bitmap.Coding
    var uploadedRows: Int = 0
    var hasSquarePixels: Bool = false

    init(bitmap: Bitmap, texture: OpaquePointer) {
      self.bitmap = bitmap
      self.texture = texture
      (size, coding) = (bitmap.size, bitmap.coding)
    }

    deinit { SDL_DestroyTexture(texture) }
  }

  private let renderer: OpaquePointer
  private var entries: [ObjectIdentifier: Entry] = [:]
  /// Of the last frame of a video, for the next one.
  private var spare: Entry?

  init(renderer: OpaquePointer) { self.renderer = renderer }

  /// Sends as many rows as `budget` has bytes for. Returns true when nothing is left to do.
  func upload(_ bitmap: Bitmap, budget: inout Int) -> Bool {
    guard let entry = entry(for: bitmap) else { return true }
    if bitmap.coding != .rgb, exchange(&entry.uploadedRows, with: bitmap.size.height) == 0 {
      SDL_UpdateTexture(entry.texture, nil, bitmap.pixels, Int32(bitmap.size.width))
    }
    let rows: Int = min(bitmap.size.height - entry.uploadedRows, budget / bitmap.bytesPerRow)
    if rows > 0 {
      var strip = SDL_Rect(
        x: 0, y: Int32(entry.uploadedRows), w: Int32(bitmap.size.width), h: Int32(rows))
      SDL_UpdateTexture(
        entry.texture, &strip, bitmap.pixels + entry.uploadedRows * bitmap.size.width,
        Int32(bitmap.bytesPerRow))
      entry.uploadedRows += rows
      budget -= rows * bitmap.bytesPerRow
    }
    return entry.uploadedRows == bitmap.size.height
  }

  /// Uploads at once what has not been yet, such as text.
  func texture(for bitmap: Bitmap, hasSquarePixels: Bool) -> OpaquePointer? {
    var unlimited: Int = .max
    _ = upload(bitmap, budget: &unlimited)
    guard let entry = entries[ObjectIdentifier(bitmap)] else { return nil }
    if exchange(&entry.hasSquarePixels, with: hasSquarePixels) != hasSquarePixels {
      // The change is immediate, and would reach what is still queued.
      SDL_RenderFlush(renderer)
      SDL_SetTextureScaleMode(
        entry.texture, hasSquarePixels ? SDL_ScaleModeNearest : SDL_ScaleModeLinear)
    }
    return entry.texture
  }

  func sweep() {
    spare = nil
    for (key, entry) in entries where entry.bitmap == nil {
      entries[key] = nil
      if entry.coding != .rgb { spare = entry }
    }
  }

  func removeAll() { (entries, spare) = ([:], nil) }

  private func entry(for bitmap: Bitmap) -> Entry? {
    let key = ObjectIdentifier(bitmap)
    // A new bitmap may have the address of one that is gone.
    if let known = entries[key], known.bitmap === bitmap { return known }
    if let reused = spare, reused.size == bitmap.size, reused.coding == bitmap.coding {
      (reused.bitmap, reused.uploadedRows, spare) = (bitmap, 0, nil)
      entries[key] = reused
      return reused
    }
    if let mode = bitmap.coding.conversion { SDL_SetYUVConversionMode(mode) }
    let format: SDL_PixelFormatEnum =
      bitmap.coding == .rgb ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_IYUV
    entries[key] = SDL_CreateTexture(
      renderer, format.rawValue, Int32(SDL_TEXTUREACCESS_STATIC.rawValue),
      Int32(bitmap.size.width), Int32(bitmap.size.height)
    ).map {
      SDL_SetTextureBlendMode($0, Self.premultipliedBlend)
      SDL_SetTextureScaleMode($0, SDL_ScaleModeLinear)
      return Entry(bitmap: bitmap, texture: $0)
    }
    return entries[key]
  }
}

extension Bitmap.Coding {
  fileprivate var conversion: SDL_YUV_CONVERSION_MODE? {
    switch self {
    case .rgb: nil
    case .bt601: SDL_YUV_CONVERSION_BT601
    case .bt601FullRange: SDL_YUV_CONVERSION_JPEG
    case .bt709: SDL_YUV_CONVERSION_BT709
    }
  }
}
