// What X11 and Wayland share.
#pragma once

#include "CClipboard.h"

struct wl_display;

/// Copies of forms, in one block for `free`.
typedef struct {
  size_t count;
  fv_clipboard_form forms[];
} fv_offer;

/// NULL without the memory.
fv_offer *fv_copy_forms(const fv_clipboard_form *forms, size_t count);
/// Starts a thread that nothing waits for.
bool fv_start_clipboard_thread(int (*run)(void *), void *argument);

// Each of these owns the offer if it returns true.
bool fv_offer_on_x11(const char *display_name, fv_offer *offer);
/// The display is read from then on, so SDL must not close it.
bool fv_offer_on_wayland(struct wl_display *display, fv_offer *offer);
