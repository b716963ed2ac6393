// A seat of our own beside each of SDL's, with a pointer and a touchscreen.
#pragma once

#include "client.h"

/// What a trackpad's fingers are in the middle of.
typedef enum { RUN_NONE, RUN_HOLD, RUN_SCROLL, RUN_PINCH } fv_run;

/// Scrolling along one axis, since the pointer's last `frame` event.
typedef struct {
  double distance, notches;
  bool is_stopped;
} fv_axis;

typedef struct {
  struct wl_proxy *proxy, *pinch, *hold;
  /// Whether it is over the window's own surface.
  bool is_inside;
  double x, y;
  fv_axis axes[2];
  /// Of the scrolling in `axes`. Where none is named it is 0, a wheel.
  enum wl_pointer_axis_source source;
  fv_run run;
  /// Of the pinch, as a factor of its first.
  double spread;
} fv_pointer;

/// A finger on the window's frame.
typedef struct {
  int32_t finger;
  /// The one that it is pressing, counted from 1 at the right, or 0.
  int button;
  /// Milliseconds, of the last touch on the title.
  uint32_t touched_at;
} fv_frame_touch;

enum { MOST_FINGERS = 16 };

typedef struct {
  struct wl_proxy *proxy;
  /// Those that came down on the window's own surface.
  int32_t fingers[MOST_FINGERS];
  int finger_count;
  fv_frame_touch frame;
} fv_touchscreen;

typedef struct fv_seat {
  struct fv_seat *next;
  struct wl_proxy *proxy;
  /// In the registry.
  uint32_t name;
  fv_pointer pointer;
  fv_touchscreen touchscreen;
} fv_seat;

extern const struct wl_interface fv_gestures_interface;

/// Puts it in SDL's queue, which keeps its order among keys and clicks, and wakes the loop.
void fv_post(fv_wayland_input input);

/// Each of these opens the device or closes it, if it isn't so already. Closing cancels.
void fv_follow_pointer(fv_seat *seat, bool is_present);
void fv_follow_touchscreen(fv_seat *seat, bool is_present);
/// Asks `gestures`, which may be NULL, for those that an open pointer doesn't have yet.
void fv_follow_gestures(fv_pointer *pointer, struct wl_proxy *gestures);
void fv_close_gestures(fv_pointer *pointer);

/// Posts the input, at the pointer, as part of a run. A run of another kind is cancelled first.
void fv_continue_run(fv_pointer *pointer, fv_run run, fv_wayland_input input);
/// Does nothing unless that run is going on.
void fv_end_run(fv_pointer *pointer, fv_run run, bool is_cancelled);

/// Keeps touches from an SDL that a touch on the title bar would crash.
void fv_silence_sdl_touch(void);
/// Acts on an event of wl_touch that may concern the title bar or the borders.
void fv_touch_frame(fv_seat *seat, uint32_t event, union wl_argument *arguments);
