// Only the client with the focus may take the clipboard, so this shares SDL's connection. It has a
// queue and a thread of its own, from the first copy on.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wayland-client.h>

#include "../SystemLibraries/CLinux/late_binding.h"
#include "offer.h"

#define WAYLAND_SYMBOLS(F)                                                                    \
  F(wl_, display_create_queue) F(wl_, display_roundtrip_queue) F(wl_, display_flush)          \
  F(wl_, display_get_fd) F(wl_, display_prepare_read_queue) F(wl_, display_read_events)       \
  F(wl_, display_dispatch_queue_pending) F(wl_, proxy_create_wrapper) F(wl_, proxy_set_queue) \
  F(wl_, proxy_marshal) F(wl_, proxy_marshal_constructor) F(wl_, proxy_destroy)               \
  F(wl_, proxy_marshal_constructor_versioned) F(wl_, proxy_add_dispatcher)                    \
  F(wl_, proxy_get_class) F(wl_, registry_interface) F(wl_, callback_interface)               \
  F(wl_, seat_interface) F(wl_, keyboard_interface) F(wl_, pointer_interface)                 \
  F(wl_, touch_interface) F(wl_, data_device_manager_interface)                               \
  F(wl_, data_device_interface) F(wl_, data_source_interface)

FV_FUNCTION_TABLE(wayland_symbols, WAYLAND_SYMBOLS)
static wayland_symbols wl;

// A reader that takes nothing for this long is given up on.
enum { PATIENCE_MS = 30000 };

/// Guards all below, and is held to dispatch, so that no event comes before its dispatcher is set.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct wl_display *display;
static struct wl_event_queue *queue;
static struct wl_proxy *queued_display, *seat, *manager;
static uint32_t capabilities;
/// Of the last input since the last copy, or 0.
static uint32_t serial;
/// Every source serves the newest offer, as a compositor may silently keep the source before.
static fv_offer *newest;
static int source_count;

typedef struct {
  int pipe;
  fv_offer *offer;
} transfer;

static int write_form(void *argument) {
  transfer *self = argument;
  fv_clipboard_form form = self->offer->forms[0];
  fcntl(self->pipe, F_SETFL, fcntl(self->pipe, F_GETFL) | O_NONBLOCK);
  struct pollfd watched = {.fd = self->pipe, .events = POLLOUT};
  for (size_t done = 0; done < form.count && poll(&watched, 1, PATIENCE_MS) != 0;) {
    ssize_t size = write(self->pipe, form.bytes + done, form.count - done);
    if (size < 0 && errno != EAGAIN && errno != EINTR) break;
    if (size > 0) done += size;
  }
  close(self->pipe);
  free(self->offer);
  free(self);
  return 0;
}

/// Each reader has a thread and a copy, so that a slow one holds up nothing else.
static void send_form(const char *type, int pipe) {
  transfer *self = calloc(1, sizeof *self);
  for (size_t i = 0; self && !self->offer && newest && i < newest->count; i++) {
    if (strcmp(newest->forms[i].type, type)) continue;
    *self = (transfer){pipe, fv_copy_forms(newest->forms + i, 1)};
  }
  if (self && self->offer && fv_start_clipboard_thread(write_form, self)) return;
  if (self) free(self->offer);
  free(self);
  close(pipe);
}

static int handle(const void *, void *, uint32_t, const struct wl_message *, union wl_argument *);

static struct wl_proxy *handled(struct wl_proxy *proxy) {
  if (proxy) wl.proxy_add_dispatcher(proxy, handle, NULL, NULL);
  return proxy;
}

/// `argument` is for the one request that has more than the new object.
static struct wl_proxy *create(struct wl_proxy *parent, uint32_t request,
                               const struct wl_interface *interface, struct wl_proxy *argument) {
  return handled(wl.proxy_marshal_constructor(parent, request, interface, NULL, argument));
}

static void destroy(struct wl_proxy *proxy, uint32_t request) {
  wl.proxy_marshal(proxy, request);
  wl.proxy_destroy(proxy);
}

/// Binds the first global of the interface. `global` is its name, interface and version.
static void bind_once(struct wl_proxy **proxy, const struct wl_interface *interface,
                      uint32_t version, struct wl_proxy *registry, union wl_argument *global) {
  if (*proxy || strcmp(global[1].s, interface->name) || global[2].u < version) return;
  *proxy = handled(wl.proxy_marshal_constructor_versioned(
      registry, WL_REGISTRY_BIND, interface, version, global[0].u, interface->name, version, NULL));
}

/// Input is watched for its serials alone, which SDL keeps to itself.
static void watch_input(uint32_t present) {
  uint32_t added = present & ~capabilities;
  capabilities = present;
  if (added & WL_SEAT_CAPABILITY_KEYBOARD) {
    create(seat, WL_SEAT_GET_KEYBOARD, wl.keyboard_interface, NULL);
  }
  if (added & WL_SEAT_CAPABILITY_POINTER) {
    create(seat, WL_SEAT_GET_POINTER, wl.pointer_interface, NULL);
  }
  if (added & WL_SEAT_CAPABILITY_TOUCH) create(seat, WL_SEAT_GET_TOUCH, wl.touch_interface, NULL);
}

static int handle(const void *unused, void *proxy, uint32_t opcode,
                  const struct wl_message *message, union wl_argument *arguments) {
  (void)unused, (void)opcode;
#define IS(class, event) \
  (!strcmp(message->name, event) && !strcmp(wl.proxy_get_class(proxy), "wl_" class))
  if (IS("registry", "global")) {
    bind_once(&seat, wl.seat_interface, 1, proxy, arguments);
    // The first version whose devices can be released.
    bind_once(&manager, wl.data_device_manager_interface, 2, proxy, arguments);
  } else if (IS("seat", "capabilities")) {
    watch_input(arguments[0].u);
  } else if (IS("keyboard", "keymap")) {
    close(arguments[1].h);
  } else if (IS("keyboard", "enter") || IS("keyboard", "key") || IS("pointer", "button") ||
             IS("touch", "down") || IS("touch", "up")) {
    serial = arguments[0].u;
  } else if (IS("callback", "done")) {
    if (!serial) serial = arguments[0].u;
    wl.proxy_destroy(proxy);
  } else if (IS("data_device", "data_offer")) {
    destroy((struct wl_proxy *)arguments[0].o, WL_DATA_OFFER_DESTROY);
  } else if (IS("data_source", "send")) {
    send_form(arguments[0].s, arguments[1].h);
  } else if (IS("data_source", "cancelled")) {
    destroy(proxy, WL_DATA_SOURCE_DESTROY);
    if (--source_count == 0) {
      free(newest);
      newest = NULL;
    }
  }
  return 0;
}

static int serve(void *unused) {
  (void)unused;
  struct pollfd watched = {.fd = wl.display_get_fd(display), .events = POLLIN};
  for (int result = 0; result >= 0;) {
    if (wl.display_prepare_read_queue(display, queue) == 0) {
      wl.display_flush(display);
      poll(&watched, 1, -1);
      if (wl.display_read_events(display) < 0) break;
    }
    pthread_mutex_lock(&lock);
    result = wl.display_dispatch_queue_pending(display, queue);
    pthread_mutex_unlock(&lock);
  }
  return 0;
}

static bool round_trip(void) { return wl.display_roundtrip_queue(display, queue) >= 0; }

static bool start(void) {
  if (!wayland_symbols_find(&wl, dlopen("libwayland-client.so.0", RTLD_LAZY))) return false;
  queue = wl.display_create_queue(display);
  queued_display = wl.proxy_create_wrapper(display);
  if (!queue || !queued_display) return false;
  wl.proxy_set_queue(queued_display, queue);
  create(queued_display, WL_DISPLAY_GET_REGISTRY, wl.registry_interface, NULL);
  // The first brings the globals, and the second the seat's capabilities.
  return round_trip() && round_trip() && fv_start_clipboard_thread(serve, NULL);
}

static bool take_clipboard(fv_offer *offer) {
  if (!seat || !manager) return false;
  // Weston wants a newer serial than the last copy's. This one stands in if no input has come.
  create(queued_display, WL_DISPLAY_SYNC, wl.callback_interface, NULL);
  if (!round_trip()) return false;
  struct wl_proxy *source =
      create(manager, WL_DATA_DEVICE_MANAGER_CREATE_DATA_SOURCE, wl.data_source_interface, NULL);
  if (!source) return false;
  for (size_t i = 0; i < offer->count; i++) {
    wl.proxy_marshal(source, WL_DATA_SOURCE_OFFER, offer->forms[i].type);
  }
  struct wl_proxy *device =
      create(manager, WL_DATA_DEVICE_MANAGER_GET_DATA_DEVICE, wl.data_device_interface, seat);
  if (!device) {
    destroy(source, WL_DATA_SOURCE_DESTROY);
    return false;
  }
  free(newest);
  newest = offer;
  source_count++;
  wl.proxy_marshal(device, WL_DATA_DEVICE_SET_SELECTION, source, serial);
  serial = 0;
  // Some compositors send drops to only one of a client's devices, which has to be SDL's.
  wl.proxy_marshal(device, WL_DATA_DEVICE_RELEASE);
  // Offers are on their way to the device, and libwayland loses count of objects if it is gone.
  round_trip();
  wl.proxy_destroy(device);
  return true;
}

bool fv_offer_on_wayland(struct wl_display *shared, fv_offer *offer) {
  static bool is_started;
  pthread_mutex_lock(&lock);
  if (!display) {
    display = shared;
    is_started = start();
  }
  bool is_offered = is_started && take_clipboard(offer);
  pthread_mutex_unlock(&lock);
  return is_offered;
}
