// Follows seats and their devices as they come and go. All is on SDL's queue, so SDL dispatches it.
#include "seat.h"

#include <stdlib.h>

#include "../CSDL2/boxed_events.h"

/// The newest whose events are all understood here. It brings wheels of high resolution.
enum { SEAT_VERSION = 8 };

static fv_seat *seats;
static struct wl_proxy *gestures;
static uint32_t event_type;

void fv_post(fv_wayland_input input) { fv_push_boxed(event_type, &input, sizeof input); }

bool fv_wayland_take_input(const void *event, fv_wayland_input *input) {
  return fv_take_boxed(event_type, event, input, sizeof *input);
}

static void on_sdl_caught_up(void *owner, struct wl_proxy *callback, uint32_t event,
                             union wl_argument *arguments) {
  (void)owner, (void)event, (void)arguments;
  fv_wl.proxy_destroy(callback);
  fv_silence_sdl_touch();
}

static void on_seat(void *owner, struct wl_proxy *proxy, uint32_t event,
                    union wl_argument *arguments) {
  (void)proxy;
  fv_seat *seat = owner;
  if (event != EVENT(wl_seat, capabilities)) return;
  fv_follow_pointer(seat, arguments[0].u & WL_SEAT_CAPABILITY_POINTER);
  fv_follow_gestures(&seat->pointer, gestures);
  fv_follow_touchscreen(seat, arguments[0].u & WL_SEAT_CAPABILITY_TOUCH);
  // SDL may hear of a new touchscreen after us.
  fv_listen(fv_wl.proxy_marshal_constructor((struct wl_proxy *)fv_client.display, WL_DISPLAY_SYNC,
                                            fv_wl.callback_interface, NULL),
            on_sdl_caught_up, NULL);
  // It usually does so next. A finger that is already moving would reach it before that answer.
  fv_wl.display_dispatch_pending(fv_client.display);
  fv_silence_sdl_touch();
}

static void add_global(struct wl_proxy *registry, union wl_argument *global) {
  if (!gestures && (gestures = fv_bind(registry, global, &fv_gestures_interface, UINT32_MAX))) {
    for (fv_seat *seat = seats; seat; seat = seat->next) {
      fv_follow_gestures(&seat->pointer, gestures);
    }
  }
  struct wl_proxy *proxy = fv_bind(registry, global, fv_wl.seat_interface, SEAT_VERSION);
  fv_seat *seat = proxy ? malloc(sizeof *seat) : NULL;
  if (!seat) return;
  *seat = (fv_seat){.next = seats, .proxy = fv_listen(proxy, on_seat, seat), .name = global[0].u};
  seats = seat;
}

static void remove_global(uint32_t name) {
  fv_seat **link = &seats;
  while (*link && (*link)->name != name) link = &(*link)->next;
  fv_seat *seat = *link;
  if (!seat) return;
  *link = seat->next;
  fv_follow_pointer(seat, false);
  fv_follow_touchscreen(seat, false);
  fv_release(&seat->proxy, WL_SEAT_RELEASE, WL_SEAT_RELEASE_SINCE_VERSION);
  free(seat);
}

static void on_registry(void *owner, struct wl_proxy *registry, uint32_t event,
                        union wl_argument *arguments) {
  (void)owner;
  if (event == EVENT(wl_registry, global)) add_global(registry, arguments);
  if (event == EVENT(wl_registry, global_remove)) remove_global(arguments[0].u);
}

bool fv_wayland_read_input(void *window) {
  if (!fv_join_wayland(window) || !(event_type = fv_new_event_type())) return false;
  struct wl_proxy *registry =
      fv_wl.proxy_marshal_constructor((struct wl_proxy *)fv_client.display, WL_DISPLAY_GET_REGISTRY,
                                      fv_wl.registry_interface, NULL);
  if (!fv_listen(registry, on_registry, NULL)) return false;
  // The first brings the seats and the second their devices, so none of the window's input is lost.
  fv_wl.display_roundtrip(fv_client.display);
  fv_wl.display_roundtrip(fv_client.display);
  fv_silence_sdl_touch();
  return true;
}
