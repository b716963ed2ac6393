import CSDL2

extension Window {
  /// Only X11 lets a program place its window.
  func move(to place: WindowPlace) {
    var screen = SDL_Rect()
    guard video.driver == "x11", SDL_GetDisplayBounds(0, &screen) == 0 else { return }
    let (x, y) = (place.x, place.y)
    SDL_SetWindowPosition(
      handle, x.isFromEnd ? screen.x + screen.w - Int32(size.width) - x.distance : x.distance,
      y.isFromEnd ? screen.y + screen.h - Int32(size.height) - y.distance : y.distance)
  }
}
