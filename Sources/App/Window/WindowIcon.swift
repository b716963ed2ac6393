import CSDL2

/// `make icon` renders the bitmap from the desktop's icon. It is built in and uncompressed, so
/// setting it opens no file and decodes nothing.
enum WindowIcon {
  /// On Wayland this does nothing: there the compositor takes the icon from the desktop entry.
  static func set(on window: OpaquePointer) {
    PackageResources.WindowIcon_bmp.withUnsafeBytes { (file: UnsafeRawBufferPointer) in
      let icon: UnsafeMutablePointer<SDL_Surface>? = SDL_LoadBMP_RW(
        SDL_RWFromConstMem(file.baseAddress, Int32(file.count)), 1)
      SDL_SetWindowIcon(window, icon)
      SDL_FreeSurface(icon)
    }
  }
}
