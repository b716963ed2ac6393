// Each copy has a connection, a window and a thread of its own, which end when the clipboard is
// taken, be it by the next copy. Unlike Xlib's, xcb's errors are only events, so a requestor that
// has vanished does no harm.
#include <stdlib.h>
#include <string.h>
#include <xcb/xcb.h>

#include "../SystemLibraries/CLinux/late_binding.h"
#include "offer.h"

#define XCB_FUNCTIONS(F)                                                                       \
  F(xcb_, connect) F(xcb_, connection_has_error) F(xcb_, disconnect) F(xcb_, flush)            \
  F(xcb_, get_setup) F(xcb_, setup_roots_iterator) F(xcb_, get_maximum_request_length)         \
  F(xcb_, generate_id) F(xcb_, create_window) F(xcb_, intern_atom) F(xcb_, intern_atom_reply)  \
  F(xcb_, change_property) F(xcb_, send_event) F(xcb_, wait_for_event)                         \
  F(xcb_, set_selection_owner) F(xcb_, get_selection_owner) F(xcb_, get_selection_owner_reply)

FV_FUNCTION_TABLE(xcb_functions, XCB_FUNCTIONS)
static xcb_functions xcb;

// Places among an owner's targets.
enum { TARGETS, TIMESTAMP, FIRST_FORM };

typedef struct {
  xcb_connection_t *connection;
  fv_offer *offer;
  xcb_timestamp_t since;
  xcb_atom_t clipboard, targets[];
} owner;

static xcb_atom_t atom(xcb_connection_t *connection, const char *name) {
  xcb_intern_atom_reply_t *reply =
      xcb.intern_atom_reply(connection, xcb.intern_atom(connection, 0, strlen(name), name), NULL);
  xcb_atom_t found = reply ? reply->atom : XCB_NONE;
  free(reply);
  return found;
}

static xcb_window_t owning_window(const owner *self) {
  xcb_get_selection_owner_reply_t *reply = xcb.get_selection_owner_reply(
      self->connection, xcb.get_selection_owner(self->connection, self->clipboard), NULL);
  xcb_window_t window = reply ? reply->owner : XCB_NONE;
  free(reply);
  return window;
}

/// False for a target that isn't offered.
static bool put(const owner *self, xcb_window_t window, xcb_atom_t property, xcb_atom_t target) {
  xcb_connection_t *connection = self->connection;
  size_t count = FIRST_FORM + self->offer->count, place = 0;
  while (place < count && self->targets[place] != target) place++;
  if (place == count) return false;
  uint8_t mode = XCB_PROP_MODE_REPLACE;
  if (place == TARGETS) {
    xcb.change_property(connection, mode, window, property, XCB_ATOM_ATOM, 32, count,
                        self->targets);
  } else if (place == TIMESTAMP) {
    xcb.change_property(connection, mode, window, property, XCB_ATOM_INTEGER, 32, 1, &self->since);
  } else {
    // A request has a limit but a property has none, so appending spares the INCR protocol.
    size_t limit = (size_t)xcb.get_maximum_request_length(connection) * 4 - 32, done = 0;
    fv_clipboard_form form = self->offer->forms[place - FIRST_FORM];
    do {
      size_t size = form.count - done < limit ? form.count - done : limit;
      xcb.change_property(connection, mode, window, property, target, 8, size, form.bytes + done);
      mode = XCB_PROP_MODE_APPEND;
      done += size;
    } while (done < form.count);
  }
  return true;
}

static void answer(const owner *self, const xcb_selection_request_event_t *request) {
  // Old programs name no property.
  xcb_atom_t property = request->property ? request->property : request->target;
  if (!put(self, request->requestor, property, request->target)) property = XCB_NONE;
  // xcb sends 32 bytes, which is more than this event has.
  char bytes[32] = {0};
  xcb_selection_notify_event_t event = {
      .response_type = XCB_SELECTION_NOTIFY, .time = request->time, .property = property,
      .requestor = request->requestor, .selection = request->selection, .target = request->target};
  memcpy(bytes, &event, sizeof event);
  xcb.send_event(self->connection, 0, request->requestor, XCB_EVENT_MASK_NO_EVENT, bytes);
  xcb.flush(self->connection);
}

static int serve(void *argument) {
  owner *self = argument;
  xcb_generic_event_t *event;
  while ((event = xcb.wait_for_event(self->connection))) {
    int type = event->response_type & 0x7f;
    if (type == XCB_SELECTION_REQUEST) answer(self, (xcb_selection_request_event_t *)event);
    free(event);
    // Asking also waits for the last answer to arrive, which disconnecting could cut short.
    if (type == XCB_SELECTION_CLEAR) {
      owning_window(self);
      break;
    }
  }
  xcb.disconnect(self->connection);
  free(self->offer);
  free(self);
  return 0;
}

static bool take_clipboard(owner *self) {
  xcb_connection_t *connection = self->connection;
  if (xcb.connection_has_error(connection)) return false;
  xcb_window_t root = xcb.setup_roots_iterator(xcb.get_setup(connection)).data->root;
  xcb_window_t window = xcb.generate_id(connection);
  xcb.create_window(connection, 0, window, root, 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY, 0,
                    XCB_CW_EVENT_MASK, &(uint32_t){XCB_EVENT_MASK_PROPERTY_CHANGE});
  // Only an event tells the server's time, by which clipboard managers tell copies apart.
  xcb.change_property(connection, XCB_PROP_MODE_REPLACE, window, XCB_ATOM_WM_NAME, XCB_ATOM_STRING,
                      8, 0, "");
  self->clipboard = atom(connection, "CLIPBOARD");
  self->targets[TARGETS] = atom(connection, "TARGETS");
  self->targets[TIMESTAMP] = atom(connection, "TIMESTAMP");
  for (size_t i = 0; i < self->offer->count; i++) {
    self->targets[FIRST_FORM + i] = atom(connection, self->offer->forms[i].type);
  }
  xcb_property_notify_event_t *event = (void *)xcb.wait_for_event(connection);
  self->since = event && event->response_type == XCB_PROPERTY_NOTIFY ? event->time : 0;
  free(event);
  xcb.set_selection_owner(connection, window, self->clipboard, self->since);
  return owning_window(self) == window;
}

bool fv_offer_on_x11(const char *display_name, fv_offer *offer) {
  static bool is_bound;
  if (!is_bound) is_bound = xcb_functions_find(&xcb, dlopen("libxcb.so.1", RTLD_LAZY));
  if (!is_bound) return false;
  owner *self = malloc(sizeof *self + (FIRST_FORM + offer->count) * sizeof(xcb_atom_t));
  if (!self) return false;
  self->connection = xcb.connect(display_name, NULL);
  self->offer = offer;
  if (take_clipboard(self) && fv_start_clipboard_thread(serve, self)) return true;
  xcb.disconnect(self->connection);
  free(self);
  return false;
}
