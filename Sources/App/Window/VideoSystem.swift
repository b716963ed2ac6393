import CSDL2
import Glibc

/// SDL's video driver: which one to ask for, and what it turned out to be.
struct VideoSystem {
  private static let unseenDrivers: [String] = ["dummy", "offscreen", "evdev"]
  private static let noCompose: (name: String, value: String) = ("XCOMPOSEFILE", "/dev/null")
  private static let noBus: (name: String, value: String) = (
    "DBUS_SESSION_BUS_ADDRESS", "disabled:"
  )
  /// Read as 1, and told apart from a 1 that the user has set.
  private static let noBridge: (name: String, value: String) = ("NO_AT_BRIDGE", "01")

  /// Whether SDL 2 is sdl2-compat over SDL 3, whose versions end in 50 or more.
  static var isOverSDL3: Bool {
    var version = SDL_version()
    SDL_GetVersion(&version)
    return version.patch >= 50
  }

  let driver: String

  /// Spares SDL three costs at start-up. Call it before any thread starts, as it sets variables.
  ///
  /// Xlib would parse 5,000 compose rules, which the filter doesn't need as it ignores accents.
  /// Where there is no session bus, D-Bus would launch one. And the GTK that draws libdecor's title
  /// bar would offer screen readers a tree of its own.
  static func prepare() {
    setenv(noBridge.name, noBridge.value, 0)
    let bus: String? = environment("XDG_RUNTIME_DIR").map { $0 + "/bus" }
    if bus.map({ access($0, F_OK) }) != 0 { setenv(noBus.name, noBus.value, 0) }
    // Wayland's keyboard library would complain of the empty file.
    let isX11: Bool =
      environment("SDL_VIDEODRIVER").map { $0 == "x11" } ?? (environment("WAYLAND_DISPLAY") == nil)
    if isX11 { setenv(noCompose.name, noCompose.value, 0) }
  }

  /// On the bare console SDL holds the keyboard, even when no window could be opened.
  static func giveBackConsole() {
    if SDL_GetCurrentVideoDriver().map({ isConsole(String(cString: $0)) }) == true { SDL_Quit() }
  }

  /// SDL 2 writes this driver's name in capitals, and SDL 3 in small letters.
  private static func isConsole(_ driver: String) -> Bool { driver.lowercased() == "kmsdrm" }

  /// A script runs with no display. A person needs one, unless they named a driver themselves.
  init(allowsNoDisplay: Bool, renderer: RendererChoice) throws(Failure) {
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0")
    SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "0")
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1")
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1")
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0")
    SDL_SetHint(SDL_HINT_APP_NAME, "Fluidview")

    var candidates: [String] = []
    let named: String? = environment("SDL_VIDEODRIVER")
    if let named {
      candidates = [named]
    } else {
      if environment("WAYLAND_DISPLAY") != nil { candidates.append("wayland") }
      if environment("DISPLAY") != nil { candidates.append("x11") }
      if candidates.isEmpty && !allowsNoDisplay { candidates.append("kmsdrm") }
      if allowsNoDisplay { candidates.append(renderer == .gpu ? "offscreen" : "dummy") }
    }
    defer { [Self.noCompose, Self.noBus, Self.noBridge].forEach(Self.forget) }
    let started: Bool = candidates.contains {
      SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, $0, SDL_HINT_OVERRIDE)
      return SDL_Init(SDL_INIT_VIDEO) == 0
    }
    guard started else {
      if named != nil { throw .unable("no display: \(sdlError)") }
      let tried: String? = environment("WAYLAND_DISPLAY") ?? environment("DISPLAY")
      throw .unable(
        tried.map { "can't open the display \($0)" }
          ?? "no display: start it in a desktop session, or use --script to run with none")
    }
    driver = String(cString: SDL_GetCurrentVideoDriver())
  }

  /// The user's commands must not inherit a shortcut.
  private static func forget(_ shortcut: (name: String, value: String)) {
    if environment(shortcut.name) == shortcut.value { unsetenv(shortcut.name) }
  }

  /// False for the drivers that draw where nobody looks.
  var isVisible: Bool { !Self.unseenDrivers.contains(driver) }

  var isBareConsole: Bool { Self.isConsole(driver) }

  /// Where nobody looks, nobody listens either, unless a driver was named for that.
  var isHeard: Bool { environment("SDL_AUDIODRIVER").map { $0 != "dummy" } ?? isVisible }

  /// Whether plain pixels reach the screen with no GL in between.
  var hasFramebuffer: Bool { driver == "x11" || !isVisible }

  /// Looks for the device rather than asking GL, since loading Mesa only to find that it is
  /// emulated would double the time to the first frame.
  var hasGPU: Bool {
    let devices: [String] =
      ["/dev/nvidiactl", "/dev/dxg"] + (128..<136).map { "/dev/dri/renderD\($0)" }
    return driver != "dummy" && devices.contains { access($0, R_OK | W_OK) == 0 }
  }

  /// The desktop's scale where SDL doesn't apply it, which is on X11.
  var desktopScale: Double {
    guard driver == "x11" else { return 1 }
    return X11Scale.ofDisplay().factor(
      gdkScale: environment("GDK_SCALE"), hasGDKTextScale: environment("GDK_DPI_SCALE") != nil)
  }
}

var sdlError: String { String(cString: SDL_GetError()) }

private func environment(_ name: String) -> String? {
  getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
}
