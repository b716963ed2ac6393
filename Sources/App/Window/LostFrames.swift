import Posix
import Rendering

/// On the bare console, the first frame of a window, and the first after it enters or leaves
/// fullscreen, come out black: SDL replaces the surface between drawing and presenting. So do
/// all frames while a GPU that has been reset isn't back.
struct LostFrames {
  private var wasFullscreen: Bool?

  /// Call it after each frame. True when that frame has to be drawn again.
  mutating func includeLatest(in window: Window) -> Bool {
    if !window.painter.hasDevice { return true }
    guard window.video.isBareConsole else { return false }
    let isFullscreen: Bool = window.isFullscreen
    return exchange(&wasFullscreen, with: isFullscreen) != isFullscreen
  }
}
