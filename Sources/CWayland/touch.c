// Fingers. SDL 2.26 drops a cancel, and later versions report it as a lift, which would be a tap.
#include <SDL2/SDL.h>

#include "seat.h"

/// Its place among the fingers on the window, or -1.
static int find(fv_touchscreen *screen, int32_t finger) {
  int place = screen->finger_count - 1;
  while (place >= 0 && screen->fingers[place] != finger) place--;
  return place;
}

/// `place` is an event's x and y, or NULL.
static void post(fv_seat *seat, fv_wayland_input_kind kind, int32_t finger,
                 union wl_argument *place) {
  fv_wayland_input input = {kind, .finger = (int64_t)seat->name << 32 | (uint32_t)finger};
  if (place) {
    input.x = wl_fixed_to_double(place[0].f);
    input.y = wl_fixed_to_double(place[1].f);
  }
  fv_post(input);
}

static void cancel(fv_seat *seat) {
  if (seat->touchscreen.finger_count) post(seat, FV_WAYLAND_FINGERS_CANCELLED, 0, NULL);
  seat->touchscreen.finger_count = 0;
}

static void on_touch(void *owner, struct wl_proxy *proxy, uint32_t event,
                     union wl_argument *arguments) {
  (void)proxy;
  fv_seat *seat = owner;
  fv_touchscreen *screen = &seat->touchscreen;
  fv_touch_frame(seat, event, arguments);
  if (event == EVENT(wl_touch, down)) {
    int32_t finger = arguments[3].i;
    // A compositor that takes a touch for itself doesn't always say so.
    if (find(screen, finger) >= 0 || screen->finger_count == MOST_FINGERS) cancel(seat);
    if ((struct wl_proxy *)arguments[2].o != fv_client.surface) return;
    screen->fingers[screen->finger_count++] = finger;
    post(seat, FV_WAYLAND_FINGER_DOWN, finger, arguments + 4);
  } else if (event == EVENT(wl_touch, motion) && find(screen, arguments[1].i) >= 0) {
    post(seat, FV_WAYLAND_FINGER_MOVED, arguments[1].i, arguments + 2);
  } else if (event == EVENT(wl_touch, up)) {
    int place = find(screen, arguments[2].i);
    if (place < 0) return;
    screen->fingers[place] = screen->fingers[--screen->finger_count];
    post(seat, FV_WAYLAND_FINGER_UP, arguments[2].i, NULL);
  } else if (event == EVENT(wl_touch, cancel)) {
    cancel(seat);
  }
}

void fv_follow_touchscreen(fv_seat *seat, bool is_present) {
  fv_touchscreen *screen = &seat->touchscreen;
  if (is_present && !screen->proxy) {
    screen->proxy = fv_listen(fv_wl.proxy_marshal_constructor(seat->proxy, WL_SEAT_GET_TOUCH,
                                                              fv_wl.touch_interface, NULL),
                              on_touch, seat);
  } else if (!is_present) {
    cancel(seat);
    fv_release(&screen->proxy, WL_TOUCH_RELEASE, WL_TOUCH_RELEASE_SINCE_VERSION);
    *screen = (fv_touchscreen){0};
  }
}

// SDL 2.26 takes any touched surface for a window of its own, and reads libdecor's data as that.
// Its id for a touchscreen is its wl_touch, so the compositor can be told to send nothing there.
// SDL never makes a request of that object, nor reads the data that here marks it as done.
void fv_silence_sdl_touch(void) {
  SDL_version version;
  SDL_GetVersion(&version);
  if (version.minor >= 28) return;
  for (int device = 0; device < SDL_GetNumTouchDevices(); device++) {
    const char *name = SDL_GetTouchName(device);
    if (!name || SDL_strcmp(name, "wayland_touch")) continue;
    struct wl_proxy *touch = (struct wl_proxy *)(intptr_t)SDL_GetTouchDevice(device);
    if (!fv_wl.proxy_get_user_data(touch)) continue;
    fv_wl.proxy_set_user_data(touch, NULL);
    if (fv_wl.proxy_get_version(touch) >= WL_TOUCH_RELEASE_SINCE_VERSION) {
      fv_wl.proxy_marshal(touch, WL_TOUCH_RELEASE);
    }
  }
}
