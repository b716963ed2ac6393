import CWayland
import CX11
import Imaging
import Rendering

/// Memory that is shared with the compositor or the X server, which reads one frame while the next
/// is drawn. It has a pixel for each of the screen's, and no GL in between.
final class SharedFramebuffer: Framebuffer {
  enum Server {
    case wayland
    /// On this machine, with 8 bits to a channel.
    case x11
  }

  private let window: OpaquePointer
  private let server: Server

  /// `window` is SDL's. Nil unless that is on such a server.
  init?(window: OpaquePointer, on server: Server) {
    let start = server == .wayland ? fv_wayland_start_frames : fv_x11_start_frames
    guard start(UnsafeMutableRawPointer(window)) else { return nil }
    (self.window, self.server) = (window, server)
  }

  func beginFrame(allowsPadding: Bool) -> FramePixels? {
    let size = PixelSize(ofWindow: window)
    let begin = server == .wayland ? fv_wayland_begin_frame : fv_x11_begin_frame
    return begin(Int32(size.width), Int32(size.height)).map { FramePixels(start: $0, size: size) }
  }

  func present() { server == .wayland ? fv_wayland_present_frame() : fv_x11_present_frame() }
}
