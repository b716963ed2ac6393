// A trackpad's pinch and hold, from the protocol pointer-gestures-unstable-v1.
#include <math.h>

#include "seat.h"

// The protocol is described here, which spares the build a generator. libwayland needs no types of
// a client that names the interface of each new object.
static const struct wl_interface *untyped[5];
enum { GET_PINCH = 1, GET_HOLD = 3, HOLD_SINCE_VERSION = 3 };
static const struct wl_message manager_requests[] = {
    {"get_swipe_gesture", "no", untyped},
    {"get_pinch_gesture", "no", untyped},
    {"release", "2", untyped},
    {"get_hold_gesture", "3no", untyped},
};
enum { DESTROY };
static const struct wl_message gesture_requests[] = {{"destroy", "", untyped}};
enum { PINCH_BEGIN, PINCH_UPDATE, PINCH_END };
static const struct wl_message pinch_events[] = {
    {"begin", "uuou", untyped}, {"update", "uffff", untyped}, {"end", "uui", untyped}};
enum { HOLD_BEGIN, HOLD_END };
static const struct wl_message hold_events[] = {{"begin", "uuou", untyped},
                                                {"end", "uui", untyped}};

const struct wl_interface fv_gestures_interface = {"zwp_pointer_gestures_v1", 3, 4,
                                                   manager_requests,          0, NULL};
static const struct wl_interface pinch_interface = {
    "zwp_pointer_gesture_pinch_v1", 3, 1, gesture_requests, 3, pinch_events};
static const struct wl_interface hold_interface = {
    "zwp_pointer_gesture_hold_v1", 3, 1, gesture_requests, 2, hold_events};

static bool begins_on_window(union wl_argument *arguments) {
  return (struct wl_proxy *)arguments[2].o == fv_client.surface;
}

static void on_pinch(void *owner, struct wl_proxy *proxy, uint32_t event,
                     union wl_argument *arguments) {
  (void)proxy;
  fv_pointer *pointer = owner;
  fv_wayland_input input = {FV_WAYLAND_PINCHED, .scale = 1};
  if (event == PINCH_BEGIN && begins_on_window(arguments)) {
    pointer->spread = 1;
    fv_continue_run(pointer, RUN_PINCH, input);
  } else if (event == PINCH_UPDATE && pointer->run == RUN_PINCH) {
    double spread = wl_fixed_to_double(arguments[3].f);
    if (spread > 0) {
      input.scale = spread / pointer->spread;
      pointer->spread = spread;
    }
    input.dx = wl_fixed_to_double(arguments[1].f);
    input.dy = wl_fixed_to_double(arguments[2].f);
    input.twist = wl_fixed_to_double(arguments[4].f) * M_PI / 180;
    fv_continue_run(pointer, RUN_PINCH, input);
  } else if (event == PINCH_END) {
    fv_end_run(pointer, RUN_PINCH, arguments[2].i);
  }
}

static void on_hold(void *owner, struct wl_proxy *proxy, uint32_t event,
                    union wl_argument *arguments) {
  (void)proxy;
  fv_pointer *pointer = owner;
  // Fingers that pause in a scroll or a pinch are still in it.
  if (event == HOLD_BEGIN && begins_on_window(arguments) && pointer->run == RUN_NONE) {
    fv_continue_run(pointer, RUN_HOLD, (fv_wayland_input){.kind = FV_WAYLAND_RESTED});
  } else if (event == HOLD_END) {
    fv_end_run(pointer, RUN_HOLD, arguments[2].i);
  }
}

void fv_follow_gestures(fv_pointer *pointer, struct wl_proxy *gestures) {
  if (!gestures || !pointer->proxy || pointer->pinch) return;
  pointer->pinch = fv_listen(
      fv_wl.proxy_marshal_constructor(gestures, GET_PINCH, &pinch_interface, NULL, pointer->proxy),
      on_pinch, pointer);
  if (fv_wl.proxy_get_version(gestures) < HOLD_SINCE_VERSION) return;
  pointer->hold = fv_listen(
      fv_wl.proxy_marshal_constructor(gestures, GET_HOLD, &hold_interface, NULL, pointer->proxy),
      on_hold, pointer);
}

void fv_close_gestures(fv_pointer *pointer) {
  fv_release(&pointer->pinch, DESTROY, 1);
  fv_release(&pointer->hold, DESTROY, 1);
}
