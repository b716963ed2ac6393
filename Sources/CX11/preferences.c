// The window's size depends on these, and SDL shows its connection only through a window. So they
// are read through one of their own.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xcb/xcb.h>

#include "../SystemLibraries/CLinux/late_binding.h"
#include "CX11.h"

#define XCB_FUNCTIONS(F)                                                                      \
  F(xcb_, connect) F(xcb_, connection_has_error) F(xcb_, disconnect) F(xcb_, get_setup)       \
  F(xcb_, setup_roots_iterator) F(xcb_, intern_atom) F(xcb_, intern_atom_reply)               \
  F(xcb_, get_selection_owner) F(xcb_, get_selection_owner_reply) F(xcb_, get_property)       \
  F(xcb_, get_property_reply) F(xcb_, get_property_value) F(xcb_, get_property_value_length)

FV_FUNCTION_TABLE(xcb_functions, XCB_FUNCTIONS)
static xcb_functions xcb;

/// The most that is read of a property, in words of four bytes.
enum { LONGEST_PROPERTY = 1 << 20 };

static xcb_atom_t existing_atom(xcb_connection_t *connection, const char *name) {
  xcb_intern_atom_reply_t *reply =
      xcb.intern_atom_reply(connection, xcb.intern_atom(connection, 1, strlen(name), name), NULL);
  xcb_atom_t found = reply ? reply->atom : XCB_NONE;
  free(reply);
  return found;
}

static uint8_t *copy_property(xcb_connection_t *connection, xcb_window_t window, xcb_atom_t name,
                              size_t *count) {
  xcb_get_property_cookie_t request =
      xcb.get_property(connection, 0, window, name, XCB_ATOM_ANY, 0, LONGEST_PROPERTY);
  xcb_get_property_reply_t *reply = xcb.get_property_reply(connection, request, NULL);
  if (!reply) return NULL;
  *count = xcb.get_property_value_length(reply);
  return memmove(reply, xcb.get_property_value(reply), *count);
}

static xcb_window_t settings_manager(xcb_connection_t *connection, int screen) {
  char name[32];
  snprintf(name, sizeof name, "_XSETTINGS_S%d", screen);
  xcb_atom_t selection = existing_atom(connection, name);
  if (!selection) return XCB_NONE;
  xcb_get_selection_owner_reply_t *reply = xcb.get_selection_owner_reply(
      connection, xcb.get_selection_owner(connection, selection), NULL);
  xcb_window_t window = reply ? reply->owner : XCB_NONE;
  free(reply);
  return window;
}

fv_x11_preferences fv_x11_read_preferences(void) {
  fv_x11_preferences found = {0};
  if (!xcb_functions_find(&xcb, dlopen("libxcb.so.1", RTLD_LAZY))) return found;
  int screen = 0;
  xcb_connection_t *connection = xcb.connect(NULL, &screen);
  if (!xcb.connection_has_error(connection)) {
    // The resources of all screens are on the first one's root.
    xcb_window_t root = xcb.setup_roots_iterator(xcb.get_setup(connection)).data->root;
    found.resources =
        copy_property(connection, root, XCB_ATOM_RESOURCE_MANAGER, &found.resources_count);
    xcb_window_t manager = settings_manager(connection, screen);
    if (manager) {
      xcb_atom_t name = existing_atom(connection, "_XSETTINGS_SETTINGS");
      found.settings = copy_property(connection, manager, name, &found.settings_count);
    }
  }
  xcb.disconnect(connection);
  return found;
}
