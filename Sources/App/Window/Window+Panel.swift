import CDevices

extension Window {
  /// Switches the panel on or off on the bare console. False where it can't, as on any desktop.
  ///
  /// The first frame that is presented switches it on. While it is off, the kernel may refuse
  /// frames, so draw a fresh one after switching it on.
  @discardableResult func setLit(_ isLit: Bool) -> Bool {
    fv_light_panels(UnsafeMutableRawPointer(handle), isLit)
  }
}
