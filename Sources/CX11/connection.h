// SDL's own connection to the X server, with the libraries that SDL has opened for it.
#pragma once
#include <SDL2/SDL.h>
#include <SDL2/SDL_syswm.h>
#include <X11/Xatom.h>
#include <X11/extensions/XInput2.h>

#include "../SystemLibraries/CLinux/late_binding.h"
#include "CX11.h"

#define XLIB_FUNCTIONS(F)                                                                     \
  F(X, InternAtom) F(X, ChangeProperty) F(X, Flush) F(X, Free) F(X, QueryExtension)           \
  F(X, SetErrorHandler) F(X, Sync) F(X, GetWindowAttributes) F(X, CreateGC) F(X, EventsQueued)
#define XINPUT_FUNCTIONS(F)                                                                   \
  F(XI, QueryVersion) F(XI, GetSelectedEvents) F(XI, SelectEvents) F(XI, QueryDevice)         \
  F(XI, FreeDeviceInfo) F(XI, GetProperty)

FV_FUNCTION_TABLE(xlib_functions, XLIB_FUNCTIONS)
FV_FUNCTION_TABLE(xinput_functions, XINPUT_FUNCTIONS)

typedef struct {
  Display *display;
  Window window;
  xlib_functions x;
  /// Filled only for those who read input.
  xinput_functions xi;
} fv_x11_connection;

/// False unless the window is on X11.
static inline bool fv_x11_connect(fv_x11_connection *connection, SDL_Window *window) {
  SDL_SysWMinfo system;
  SDL_VERSION(&system.version);
  if (!SDL_GetWindowWMInfo(window, &system) || system.subsystem != SDL_SYSWM_X11) return false;
  connection->display = system.info.x11.display;
  connection->window = system.info.x11.window;
  return xlib_functions_find(&connection->x, dlopen("libX11.so.6", RTLD_LAZY));
}
