import CSDL2
import CWayland
import Gallery
import Imaging
import Layout
import Rendering

/// The SDL window and its painter. It converts between points, SDL's window units and pixels.
final class Window {
  /// Points.
  private static let smallestSide: Double = 240
  private static let titleBarHeight: Double = 48

  let video: VideoSystem
  let painter: any Painter
  let handle: OpaquePointer
  let rotation: Rotation
  let native: (any NativeInput)?
  /// SDL's window units to a point. On Wayland the compositor scales those again.
  private(set) var unitsPerPoint: Double
  private var isPresenting: Bool = false
  private var keepsAwake: Bool = false
  private let isKiosk: Bool

  init(subject: String, options: Options) throws(Failure) {
    let isScripted: Bool = options.script != nil
    (isKiosk, rotation) = (options.isKiosk, options.rotation)
    WaylandInput.keepDesktopUnits()
    video = try VideoSystem(allowsNoDisplay: isScripted, renderer: options.renderer)
    unitsPerPoint = options.scale ?? (isScripted ? 1 : video.desktopScale)
    var size: Size = options.windowSize * unitsPerPoint
    var flags: UInt32 = SDL_WINDOW_RESIZABLE.rawValue
    var usable = SDL_Rect()
    if options.size == nil, !isScripted, video.isVisible,
      SDL_GetDisplayUsableBounds(0, &usable) == 0
    {
      let screen: Size =
        Size(width: Double(usable.w), height: Double(usable.h)) * (1 / unitsPerPoint)
      let points: Size = options.windowSize(onScreen: screen)
      size = points * unitsPerPoint
      // The title bar would push the window's foot off the screen.
      if video.driver == "x11", points.height > screen.height - Self.titleBarHeight,
        points.width > 0.75 * screen.width
      {
        flags |= SDL_WINDOW_MAXIMIZED.rawValue
      }
    }
    if options.scale == nil { flags |= SDL_WINDOW_ALLOW_HIGHDPI.rawValue }
    if (options.isFullscreen || isKiosk) && video.isVisible {
      flags |= SDL_WINDOW_FULLSCREEN_DESKTOP.rawValue
    }
    (handle, painter) = try Self.open(
      title: Self.title(subject), size: size, flags: flags, renderer: options.renderer,
      turns: rotation.quarters, video: video)
    native = WaylandInput(window: handle) ?? X11Input(window: handle)
    setTitle(subject: subject)
    WindowIcon.set(on: handle)
    if isKiosk { SDL_ShowCursor(SDL_DISABLE) }
    if !isScripted {
      let side = Int32(min(Self.smallestSide * unitsPerPoint, size.width, size.height))
      SDL_SetWindowMinimumSize(handle, side, side)
    }
  }

  /// In SDL's window units.
  var size: Size {
    var (width, height): (Int32, Int32) = (0, 0)
    SDL_GetWindowSize(handle, &width, &height)
    return Size(width: Double(max(1, width)), height: Double(max(1, height)))
  }

  /// In points, before the rotation.
  var points: Size { size * (1 / unitsPerPoint) }

  var viewport: Viewport {
    let width: Int = PixelSize(ofWindow: handle).width
    let points: Size = points
    return Viewport(size: rotation.turn(points), scale: Double(max(1, width)) / points.width)
  }

  var isFullscreen: Bool { SDL_GetWindowFlags(handle) & SDL_WINDOW_FULLSCREEN.rawValue != 0 }

  /// Where a place in SDL's window units is in the gallery.
  func galleryPoint(x: Double, y: Double) -> Point {
    rotation.toGallery(Point(x: x, y: y) * (1 / unitsPerPoint), window: points)
  }

  /// A movement in SDL's window units, as the gallery sees it.
  func galleryShift(dx: Double, dy: Double) -> Point {
    rotation.toGallery(shift: Point(x: dx, y: dy) * (1 / unitsPerPoint))
  }

  /// Seconds from one of the display's frames to the next.
  var frameInterval: Double {
    var mode = SDL_DisplayMode()
    SDL_GetCurrentDisplayMode(max(0, SDL_GetWindowDisplayIndex(handle)), &mode)
    return 1 / Double(mode.refresh_rate >= 24 ? mode.refresh_rate : 60)
  }

  /// Keeps the screen awake only during a slideshow or a video that can be seen.
  func follow(isPresenting: Bool, isPlaying: Bool, isAsleep: Bool) {
    if exchange(&keepsAwake, with: (isPresenting || isPlaying) && !isAsleep) != keepsAwake {
      if keepsAwake { SDL_DisableScreenSaver() } else { SDL_EnableScreenSaver() }
    }
    if isPresenting != self.isPresenting {
      SDL_ShowCursor(isPresenting || isKiosk ? SDL_DISABLE : SDL_ENABLE)
    }
    self.isPresenting = isPresenting
  }

  /// Gives back the screen. All else goes with the process, which is quicker, but a read from a hung
  /// disk can keep that alive.
  func close() { if video.isBareConsole { SDL_Quit() } else { SDL_HideWindow(handle) } }

  func resize(to points: Size) {
    let units: Size = rotation.turn(points) * unitsPerPoint
    SDL_SetWindowSize(handle, Int32(units.width.rounded()), Int32(units.height.rounded()))
  }

  func toggleFullscreen() {
    // A display that nobody sees has no size worth filling.
    guard video.isVisible else { return }
    SDL_SetWindowFullscreen(handle, isFullscreen ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP.rawValue)
  }

  private static func open(
    title: String, size: Size, flags: UInt32, renderer: RendererChoice, turns: Int,
    video: VideoSystem
  ) throws(Failure) -> (OpaquePointer, any Painter) {
    func create(_ flags: UInt32) -> OpaquePointer? {
      let anywhere = Int32(SDL_WINDOWPOS_UNDEFINED_MASK)
      return SDL_CreateWindow(
        title, anywhere, anywhere, Int32(size.width.rounded()), Int32(size.height.rounded()), flags)
    }
    if renderer == .gpu || (renderer == .auto && video.hasGPU) {
      let window: OpaquePointer? = create(flags | SDL_WINDOW_OPENGL.rawValue)
      if let window,
        let painter = GPUPainter(window: window, isOffscreen: !video.isVisible, turns: turns),
        renderer == .gpu || !painter.isEmulated
      {
        return (window, painter)
      }
      if renderer == .gpu {
        throw .unable("no accelerated renderer on the \(video.driver) driver: \(sdlError)")
      }
      if window != nil { SDL_DestroyWindow(window) }
    }
    if video.hasFramebuffer { SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0") }
    let isWayland: Bool = video.driver == "wayland"
    // With this flag SDL loads no graphics driver.
    let driverless: UInt32 =
      isWayland && fv_wayland_forgo_drivers() ? SDL_WINDOW_VULKAN.rawValue : 0
    guard let window = create(flags | driverless),
      let framebuffer: any Framebuffer =
        isWayland
        ? SharedFramebuffer(window: window, on: .wayland)
        : SharedFramebuffer(window: window, on: .x11) ?? WindowSurface(window: window)
    else { throw .unable("can't open a window: \(sdlError)") }
    return (window, SoftwarePainter(framebuffer: framebuffer, turns: turns))
  }
}
