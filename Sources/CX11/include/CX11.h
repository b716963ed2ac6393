// What an X server offers beyond SDL. A `window` is SDL's, and an `event` is an `SDL_Event`.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Sets the title in UTF-8, whatever the locale. False unless the window is on X11.
bool fv_x11_set_title(void *window, const char *title);

/// Prepares to show plain pixels. False unless the window is on a server that can share memory.
bool fv_x11_start_frames(void *window);
/// XRGB pixels in unpadded rows, which the server isn't reading. NULL without the memory.
uint32_t *fv_x11_begin_frame(int width, int height);
/// Shows what was last begun. Its pixels may be read until the next is.
void fv_x11_present_frame(void);

/// Where a desktop publishes the user's settings. Either may be empty, and the caller frees both.
typedef struct {
  /// The text of the resource database, as `xrdb` loads it.
  uint8_t *resources;
  size_t resources_count;
  /// The property of the XSETTINGS manager.
  uint8_t *settings;
  size_t settings_count;
} fv_x11_preferences;

/// Reads those of `$DISPLAY`. It needs no window.
fv_x11_preferences fv_x11_read_preferences(void);

typedef enum __attribute__((enum_extensibility(closed))) {
  FV_X11_NOTHING,
  FV_X11_RESTED,
  FV_X11_SCROLLED,
  FV_X11_PINCHED,
  FV_X11_LIFTED,
  FV_X11_CANCELLED,
} fv_x11_phase;

/// What fingers did on a trackpad. Lengths are the window's pixels, to the right and down.
typedef struct {
  fv_x11_phase phase;
  /// Where the mouse is.
  double x, y;
  /// How far the content is to move.
  double dx, dy;
  /// Since the last report: the factor of the fingers' spread, and degrees clockwise.
  double scale, degrees;
  bool has_control;
} fv_x11_report;

/// From now on, trackpads over this window put reports in SDL's queue in place of wheel clicks.
/// It takes SDL's event filter. False unless the window is on X11, with XInput 2.2 or later.
bool fv_x11_watch_trackpads(void *window);

/// False for an event that isn't a report. Call it once for each event, on the window's thread.
bool fv_x11_take_report(const void *event, fv_x11_report *report);
