import CSDL2
import CWayland
import Imaging
import Rendering

/// Shared memory on SDL's surface, with a pixel for each of the screen's, and no GL in between.
final class WaylandFramebuffer: Framebuffer {
  private let window: OpaquePointer

  /// Flags for a window that is to have one. With them SDL loads no graphics driver.
  static func prepareWindow() -> UInt32 {
    fv_wayland_forgo_drivers() ? SDL_WINDOW_VULKAN.rawValue : 0
  }

  /// `window` is SDL's. Nil unless that is on Wayland.
  init?(window: OpaquePointer) {
    guard fv_wayland_start_frames(UnsafeMutableRawPointer(window)) else { return nil }
    self.window = window
  }

  func beginFrame(allowsPadding: Bool) -> FramePixels? {
    var (width, height): (Int32, Int32) = (0, 0)
    SDL_GetWindowSizeInPixels(window, &width, &height)
    return fv_wayland_begin_frame(width, height).map {
      FramePixels(start: $0, size: PixelSize(width: Int(width), height: Int(height)))
    }
  }

  func present() { fv_wayland_present_frame() }
}
