// What SDL 2 lacks on Wayland, over SDL's own connection. Main thread only, and for one window.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum __attribute__((enum_extensibility(closed))) {
  FV_WAYLAND_FINGER_DOWN,
  FV_WAYLAND_FINGER_MOVED,
  FV_WAYLAND_FINGER_UP,
  FV_WAYLAND_FINGERS_CANCELLED,
  /// `dx` and `dy` are notches to the right and down.
  FV_WAYLAND_WHEEL,
  /// Scrolling by distance that may never be said to stop, as from a pointing stick.
  FV_WAYLAND_ROLLED,
  // A trackpad. Each run of the first three stops with one of the last two.
  FV_WAYLAND_RESTED,
  FV_WAYLAND_SCROLLED,
  FV_WAYLAND_PINCHED,
  FV_WAYLAND_LIFTED,
  FV_WAYLAND_CANCELLED,
} fv_wayland_input_kind;

/// Places and distances are in SDL's window units.
typedef struct {
  fv_wayland_input_kind kind;
  /// Unique among all seats.
  int64_t finger;
  /// Of the finger or the pointer.
  double x, y;
  /// How far the view scrolls over the content, or the centre of a pinch moves.
  double dx, dy;
  /// Of a pinch, since its last event: a factor, and radians clockwise.
  double scale, twist;
} fv_wayland_input;

/// Reads touches, scrolling and gestures from now on, and puts them in SDL's queue. `window` is an
/// SDL_Window. False unless that is on Wayland.
bool fv_wayland_read_input(void *window);
/// Whether the SDL_Event is one of those. Call it once for each, as it frees what the event holds.
bool fv_wayland_take_input(const void *event, fv_wayland_input *input);

/// Prepares to show plain pixels in the SDL_Window. False unless that is on Wayland.
bool fv_wayland_start_frames(void *window);
/// XRGB pixels in unpadded rows, which the compositor isn't reading. NULL without the memory.
uint32_t *fv_wayland_begin_frame(int width, int height);
/// Shows what was last begun. Its pixels may be read until the next is.
void fv_wayland_present_frame(void);

/// After this, a window with SDL_WINDOW_VULKAN opens with no graphics driver loaded. False where
/// that can't be arranged.
bool fv_wayland_forgo_drivers(void);
