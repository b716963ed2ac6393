// A module for headless Weston 10 to 14 that plays input. See module.c for its commands.
#pragma once

#include <libweston/libweston.h>
#include <libweston/version.h>
#include <stdbool.h>

// Weston exports these for its backends, and installs no header for them.
void weston_seat_init(struct weston_seat *, struct weston_compositor *, const char *name);
void weston_seat_release(struct weston_seat *);
int weston_seat_init_keyboard(struct weston_seat *, struct xkb_keymap *);
int weston_seat_init_pointer(struct weston_seat *);
void weston_seat_release_pointer(struct weston_seat *);
int weston_seat_init_touch(struct weston_seat *);
void weston_seat_release_touch(struct weston_seat *);
struct weston_touch_device *weston_touch_create_touch_device(
    struct weston_touch *, const char *path, void *data, const struct weston_touch_device_ops *);
void weston_touch_device_destroy(struct weston_touch_device *);
void notify_touch_frame(struct weston_touch_device *);
void notify_axis(struct weston_seat *, const struct timespec *, struct weston_pointer_axis_event *);
void notify_axis_source(struct weston_seat *, uint32_t source);
void notify_pointer_frame(struct weston_seat *);
void notify_key(struct weston_seat *, const struct timespec *, uint32_t key,
                enum wl_keyboard_key_state, enum weston_key_state_update);

#if WESTON_VERSION_MAJOR >= 12
#define PLACE(x, y) ((struct weston_coord_global){{x, y}})
#define TOUCHED_PLACE(x, y, type) (type == WL_TOUCH_UP ? NULL : &PLACE(x, y))
void notify_motion_absolute(struct weston_seat *, const struct timespec *,
                            struct weston_coord_global);
void notify_touch_normalized(struct weston_touch_device *, const struct timespec *, int finger,
                             const struct weston_coord_global *, const void *normalized, int type);
#else
#define PLACE(x, y) x, y
#define TOUCHED_PLACE(x, y, type) x, y
void notify_motion_absolute(struct weston_seat *, const struct timespec *, double x, double y);
void notify_touch_normalized(struct weston_touch_device *, const struct timespec *, int finger,
                             double x, double y, const void *normalized, int type);
#endif

/// Offers pointer-gestures-unstable-v1, which Weston lacks.
void offer_gestures(struct wl_display *display);
/// Plays the line if it is a gesture's, to the surface under the pointer.
bool play_gesture(const char *line, struct weston_pointer *pointer, uint32_t milliseconds);
