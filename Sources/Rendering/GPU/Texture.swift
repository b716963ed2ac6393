import CSDL2
import Imaging

/// An SDL texture. It must go before its renderer does.
final class Texture {
  /// For premultiplied colour, which filters without dark fringes.
  static var premultipliedBlend: SDL_BlendMode {
    SDL_ComposeCustomBlendMode(
      SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
      SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD)
  }

  let handle: OpaquePointer
  let size: PixelSize
  let coding: Bitmap.Coding
  /// Whether it is a page of the atlas, on which plain colours can be drawn too.
  var isPage: Bool = false
  var hasSquarePixels: Bool = false {
    didSet {
      SDL_SetTextureScaleMode(handle, hasSquarePixels ? SDL_ScaleModeNearest : SDL_ScaleModeLinear)
    }
  }

  init?(
    renderer: OpaquePointer, size: PixelSize, coding: Bitmap.Coding = .rgb, isTarget: Bool = false
  ) {
    if let mode = coding.conversion { SDL_SetYUVConversionMode(mode) }
    let format: SDL_PixelFormatEnum =
      coding == .rgb ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_IYUV
    let access: SDL_TextureAccess = isTarget ? SDL_TEXTUREACCESS_TARGET : SDL_TEXTUREACCESS_STATIC
    guard
      let handle = SDL_CreateTexture(
        renderer, format.rawValue, Int32(access.rawValue), Int32(size.width), Int32(size.height))
    else { return nil }
    (self.handle, self.size, self.coding) = (handle, size, coding)
    SDL_SetTextureBlendMode(handle, Self.premultipliedBlend)
    SDL_SetTextureScaleMode(handle, SDL_ScaleModeLinear)
  }

  deinit { SDL_DestroyTexture(handle) }

  /// The rows have no padding.
  func update(_ area: PixelRect, from pixels: UnsafePointer<UInt32>) {
    var place = SDL_Rect(
      x: Int32(area.x), y: Int32(area.y), w: Int32(area.width), h: Int32(area.height))
    SDL_UpdateTexture(handle, &place, pixels, Int32(area.width * (coding == .rgb ? 4 : 1)))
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
