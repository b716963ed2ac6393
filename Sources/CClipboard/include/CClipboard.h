// Offers anything on the desktop's clipboard, where SDL offers only text.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// One form of what is copied.
typedef struct {
  const char *type;
  const char *bytes;
  size_t count;
} fv_clipboard_form;

/// Takes the clipboard, and offers copies of the forms until another program takes it. `window` is
/// an SDL_Window. Main thread only. False where that can't be done, as on a driver that is neither
/// X11 nor Wayland.
bool fv_offer_clipboard(void *window, const fv_clipboard_form *forms, size_t count);
