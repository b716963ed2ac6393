import CSDL2
import Imaging
import Layout
import Media

/// What lives in an accelerated SDL renderer, and is lost with it.
final class GPUDevice {
  /// Up to this many pixels, a window gets the smaller pages of the atlas.
  private static let smallWindowPixelCount: Int = 2560 * 1600

  let textures: TextureCache
  private(set) var batches: Batches = Batches(size: Size(width: 0, height: 0))
  private let renderer: OpaquePointer
  /// The offscreen driver's own surface keeps its first size, so frames go to a texture there.
  private let isOffscreen: Bool
  private var size: PixelSize?
  private var frameTarget: Texture?
  /// Made when the first layer is drawn at this size.
  private var layerTarget: Texture?

  init(renderer: OpaquePointer, isOffscreen: Bool, window: PixelSize, largestSide: Int) {
    (self.renderer, self.isOffscreen) = (renderer, isOffscreen)
    let side: Int = window.pixelCount <= Self.smallWindowPixelCount ? 2048 : 4096
    textures = TextureCache(renderer: renderer, pageSide: min(side, largestSide))
  }

  /// `size` is the window's, and `upright` that of the frame before any turn.
  func beginFrame(size current: PixelSize, upright: PixelSize, ground: SDL_Color) {
    flush()
    textures.sweep()
    if exchange(&size, with: current) != current {
      (frameTarget, layerTarget) = (nil, nil)
      if isOffscreen { frameTarget = Texture(renderer: renderer, size: current, isTarget: true) }
      SDL_SetRenderTarget(renderer, frameTarget?.handle)
      batches = Batches(size: Size(upright))
    }
    clear(to: ground)
  }

  /// Returns the texture that holds what `content` drew.
  func drawLayer(ground: SDL_Color, _ content: () -> Void) -> Texture? {
    layerTarget =
      layerTarget ?? size.flatMap { Texture(renderer: renderer, size: $0, isTarget: true) }
    guard let layerTarget else { return nil }
    flush()
    SDL_SetRenderTarget(renderer, layerTarget.handle)
    clear(to: ground)
    content()
    flush()
    SDL_SetRenderTarget(renderer, frameTarget?.handle)
    return layerTarget
  }

  func readPixels() -> Bitmap? {
    flush()
    guard let size, let copy = Bitmap(size: size, isOpaque: true) else { return nil }
    var area = SDL_Rect(x: 0, y: 0, w: Int32(size.width), h: Int32(size.height))
    let status: Int32 = SDL_RenderReadPixels(
      renderer, &area, SDL_PIXELFORMAT_ARGB8888.rawValue, copy.pixels, Int32(copy.bytesPerRow))
    return status == 0 ? copy : nil
  }

  func present() {
    flush()
    SDL_RenderPresent(renderer)
  }

  private func flush() { batches.draw(with: renderer) }

  private func clear(to color: SDL_Color) {
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, 255)
    SDL_RenderClear(renderer)
  }
}
