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
    let size = PixelSize(ofWindow: window)
    return fv_wayland_begin_frame(Int32(size.width), Int32(size.height)).map {
      FramePixels(start: $0, size: size)
    }
  }

  func present() { fv_wayland_present_frame() }
}
