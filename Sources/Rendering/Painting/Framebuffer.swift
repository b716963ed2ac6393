import CSDL2
import Glibc
import Imaging

/// Memory that a window shows, as XRGB words.
package struct FramePixels {
  let start: UnsafeMutablePointer<UInt32>
  let size: PixelSize
  let bytesPerRow: Int

  /// The rows have no padding, unless `bytesPerRow` is given.
  package init(start: UnsafeMutablePointer<UInt32>, size: PixelSize, bytesPerRow: Int? = nil) {
    (self.start, self.size, self.bytesPerRow) = (start, size, bytesPerRow ?? 4 * size.width)
  }
}

/// Where `SoftwarePainter` draws.
package protocol Framebuffer: AnyObject {
  /// Pixels of the window's present size, which stay valid until the next call. Nil on a failure.
  func beginFrame(allowsPadding: Bool) -> FramePixels?
  func present()
}

/// SDL's window surface.
package final class WindowSurface: Framebuffer {
  private let window: OpaquePointer
  /// Drawn on instead where the window's has another layout, and copied to that.
  private var spare: UnsafeMutablePointer<SDL_Surface>?

  /// Nil when the window can't have a surface.
  package init?(window: OpaquePointer) {
    guard let surface = SDL_GetWindowSurface(window)?.pointee else { return nil }
    self.window = window
    // One call maps the whole surface, where the first frame would fault in a thousand pages.
    let populateForWriting: Int32 = 23  // MADV_POPULATE_WRITE; older kernels just refuse it.
    madvise(surface.pixels, Int(surface.h) * Int(surface.pitch), populateForWriting)
  }

  deinit { SDL_FreeSurface(spare) }

  package func beginFrame(allowsPadding: Bool) -> FramePixels? {
    guard let own = SDL_GetWindowSurface(window)?.pointee else { return nil }
    let format: UInt32 = SDL_PIXELFORMAT_RGB888.rawValue
    let fits: Bool =
      own.format.pointee.format == format && (allowsPadding || own.pitch == 4 * own.w)
    if fits || spare?.pointee.w != own.w || spare?.pointee.h != own.h {
      SDL_FreeSurface(spare)
      spare = fits ? nil : SDL_CreateRGBSurfaceWithFormat(0, own.w, own.h, 32, format)
    }
    guard let surface = fits ? own : spare?.pointee, let pixels = surface.pixels else { return nil }
    return FramePixels(
      start: pixels.assumingMemoryBound(to: UInt32.self),
      size: PixelSize(width: Int(surface.w), height: Int(surface.h)),
      bytesPerRow: Int(surface.pitch))
  }

  package func present() {
    if let spare { SDL_UpperBlit(spare, nil, SDL_GetWindowSurface(window), nil) }
    SDL_UpdateWindowSurface(window)
  }
}

extension PixelSize {
  /// Of SDL's window.
  package init(ofWindow window: OpaquePointer) {
    var (width, height): (Int32, Int32) = (0, 0)
    SDL_GetWindowSizeInPixels(window, &width, &height)
    self.init(width: Int(width), height: Int(height))
  }
}
