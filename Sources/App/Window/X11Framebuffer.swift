import CSDL2
import CX11
import Imaging
import Rendering

/// Memory that is shared with the X server, which copies one frame while the next is drawn.
final class X11Framebuffer: Framebuffer {
  private let window: OpaquePointer

  /// `window` is SDL's. Nil unless that is on an X server of this machine, with 8 bits to a channel.
  init?(window: OpaquePointer) {
    guard fv_x11_start_frames(UnsafeMutableRawPointer(window)) else { return nil }
    self.window = window
  }

  func beginFrame(allowsPadding: Bool) -> FramePixels? {
    let size = PixelSize(ofWindow: window)
    return fv_x11_begin_frame(Int32(size.width), Int32(size.height)).map {
      FramePixels(start: $0, size: size)
    }
  }

  func present() { fv_x11_present_frame() }
}
