#include <stdio.h>

#include "module.h"
#include "pointer-gestures.h"

static struct wl_list swipes, pinches, holds;

static void destroy(struct wl_client *client, struct wl_resource *resource) {
  wl_resource_destroy(resource);
}

static void forget(struct wl_resource *resource) { wl_list_remove(wl_resource_get_link(resource)); }

static void add(struct wl_resource *manager, uint32_t id, const struct wl_interface *interface,
                struct wl_list *list) {
  // Each kind of gesture has this one request.
  static const struct zwp_pointer_gesture_pinch_v1_interface requests = {destroy};
  struct wl_resource *gesture = wl_resource_create(wl_resource_get_client(manager), interface,
                                                   wl_resource_get_version(manager), id);
  wl_resource_set_implementation(gesture, &requests, NULL, forget);
  wl_list_insert(list, wl_resource_get_link(gesture));
}

static void get_swipe(struct wl_client *client, struct wl_resource *manager, uint32_t id,
                      struct wl_resource *pointer) {
  add(manager, id, &zwp_pointer_gesture_swipe_v1_interface, &swipes);
}

static void get_pinch(struct wl_client *client, struct wl_resource *manager, uint32_t id,
                      struct wl_resource *pointer) {
  add(manager, id, &zwp_pointer_gesture_pinch_v1_interface, &pinches);
}

static void get_hold(struct wl_client *client, struct wl_resource *manager, uint32_t id,
                     struct wl_resource *pointer) {
  add(manager, id, &zwp_pointer_gesture_hold_v1_interface, &holds);
}

static void bind_manager(struct wl_client *client, void *data, uint32_t version, uint32_t id) {
  static const struct zwp_pointer_gestures_v1_interface requests = {get_swipe, get_pinch, destroy,
                                                                    get_hold};
  wl_resource_set_implementation(
      wl_resource_create(client, &zwp_pointer_gestures_v1_interface, version, id), &requests, NULL,
      NULL);
}

void offer_gestures(struct wl_display *display) {
  wl_list_init(&swipes);
  wl_list_init(&pinches);
  wl_list_init(&holds);
  wl_global_create(display, &zwp_pointer_gestures_v1_interface, 3, NULL, bind_manager);
}

bool play_gesture(const char *line, struct weston_pointer *pointer, uint32_t time) {
  if (!pointer || !pointer->focus) return false;
  struct wl_resource *surface = pointer->focus->surface->resource, *gesture;
  struct wl_client *client = wl_resource_get_client(surface);
  uint32_t serial = wl_display_next_serial(wl_client_get_display(client));
#define EACH(list) \
  wl_resource_for_each(gesture, &list) if (wl_resource_get_client(gesture) == client)
  int number;
  double dx, dy, spread, degrees;
  if (sscanf(line, "pinch begin %d", &number) == 1) {
    EACH(pinches) zwp_pointer_gesture_pinch_v1_send_begin(gesture, serial, time, surface, number);
  } else if (sscanf(line, "pinch update %lf %lf %lf %lf", &dx, &dy, &spread, &degrees) == 4) {
    EACH(pinches) {
      zwp_pointer_gesture_pinch_v1_send_update(
          gesture, time, wl_fixed_from_double(dx), wl_fixed_from_double(dy),
          wl_fixed_from_double(spread), wl_fixed_from_double(degrees));
    }
  } else if (sscanf(line, "pinch end %d", &number) == 1) {
    EACH(pinches) zwp_pointer_gesture_pinch_v1_send_end(gesture, serial, time, number);
  } else if (sscanf(line, "hold begin %d", &number) == 1) {
    EACH(holds) zwp_pointer_gesture_hold_v1_send_begin(gesture, serial, time, surface, number);
  } else if (sscanf(line, "hold end %d", &number) == 1) {
    EACH(holds) zwp_pointer_gesture_hold_v1_send_end(gesture, serial, time, number);
  } else {
    return false;
  }
  return true;
}
