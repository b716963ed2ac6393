// Asks the settings portal for the colour scheme, and the accessibility bus whether a reader runs.
#include <gio/gio.h>
#include <string.h>
#include <unistd.h>

#include "../SystemLibraries/CLinux/late_binding.h"
#include "CDesktop.h"

#define GDBUS_FUNCTIONS(F)                                                  \
  F(g_dbus_connection_, new_for_address_sync) F(g_dbus_connection_, call)   \
  F(g_dbus_connection_, call_finish) F(g_dbus_connection_, signal_subscribe)

FV_FUNCTION_TABLE(gdbus_functions, GDBUS_FUNCTIONS)
static gdbus_functions gdbus;

#define PORTAL "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define SETTINGS "org.freedesktop.portal.Settings"
#define APPEARANCE "org.freedesktop.appearance"
#define SCHEME "color-scheme"
#define A11Y "org.a11y.Bus"
#define A11Y_PATH "/org/a11y/bus"
#define STATUS "org.a11y.Status"
#define PROPERTIES "org.freedesktop.DBus.Properties"

static fv_session_listener listener;
static GDBusConnection *bus;

/// Takes over `value`, which portals wrap in one variant or two.
static fv_scheme scheme_in(GVariant *value) {
  while (g_variant_is_of_type(value, G_VARIANT_TYPE_VARIANT)) {
    GVariant *inner = g_variant_get_variant(value);
    g_variant_unref(value);
    value = inner;
  }
  fv_scheme scheme = FV_SCHEME_UNKNOWN;
  // 0 is "no preference", which is how GNOME reports its light style.
  if (g_variant_is_of_type(value, G_VARIANT_TYPE_UINT32)) {
    scheme = g_variant_get_uint32(value) == 1 ? FV_SCHEME_DARK : FV_SCHEME_LIGHT;
  }
  g_variant_unref(value);
  return scheme;
}

static void take_scheme(GObject *source, GAsyncResult *result, void *unused) {
  g_autoptr(GVariant) reply = gdbus.call_finish(bus, result, NULL);
  listener.scheme(listener.context,
                  reply ? scheme_in(g_variant_get_child_value(reply, 0)) : FV_SCHEME_UNKNOWN);
}

static void take_status(GObject *source, GAsyncResult *result, void *unused) {
  g_autoptr(GVariant) reply = gdbus.call_finish(bus, result, NULL);
  if (!reply) return;
  g_autoptr(GVariant) status = g_variant_get_child_value(reply, 0);
  gboolean is_enabled = FALSE, has_reader = FALSE;
  g_variant_lookup(status, "IsEnabled", "b", &is_enabled);
  g_variant_lookup(status, "ScreenReaderEnabled", "b", &has_reader);
  listener.reader(listener.context, is_enabled || has_reader);
}

static void ask_scheme(void) {
  gdbus.call(bus, PORTAL, PORTAL_PATH, SETTINGS, "Read", g_variant_new("(ss)", APPEARANCE, SCHEME),
             G_VARIANT_TYPE("(v)"), G_DBUS_CALL_FLAGS_NO_AUTO_START, G_MAXINT, NULL, take_scheme,
             NULL);
}

static void ask_status(void) {
  gdbus.call(bus, A11Y, A11Y_PATH, PROPERTIES, "GetAll", g_variant_new("(s)", STATUS),
             G_VARIANT_TYPE("(a{sv})"), G_DBUS_CALL_FLAGS_NO_AUTO_START, G_MAXINT, NULL,
             take_status, NULL);
}

static void on_setting(GDBusConnection *connection, const char *sender, const char *path,
                       const char *interface, const char *signal, GVariant *arguments, void *none) {
  if (!g_variant_is_of_type(arguments, G_VARIANT_TYPE("(ssv)"))) return;
  const char *key;
  g_variant_get_child(arguments, 1, "&s", &key);
  if (strcmp(key, SCHEME) != 0) return;
  listener.scheme(listener.context, scheme_in(g_variant_get_child_value(arguments, 2)));
}

static void ask_again(GDBusConnection *connection, const char *sender, const char *path,
                      const char *interface, const char *signal, GVariant *arguments, void *ask) {
  ((void (*)(void))ask)();
}

/// Asks now, and whenever the service starts.
static void follow(const char *service, void (*ask)(void)) {
  gdbus.signal_subscribe(bus, "org.freedesktop.DBus", "org.freedesktop.DBus", "NameOwnerChanged",
                         NULL, service, G_DBUS_SIGNAL_FLAGS_NONE, ask_again, ask, NULL);
  ask();
}

static void *watch(void *address) {
  // The default context may belong to GTK, which libdecor loads for its title bar.
  GMainContext *context = g_main_context_new();
  g_main_context_push_thread_default(context);
  if (gdbus_functions_find(&gdbus, dlopen("libgio-2.0.so.0", RTLD_LAZY))) {
    bus = gdbus.new_for_address_sync(address,
                                     G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                         G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                     NULL, NULL, NULL);
  }
  g_free(address);
  if (!bus) {
    if (listener.scheme) listener.scheme(listener.context, FV_SCHEME_UNKNOWN);
    return NULL;
  }
  if (listener.scheme) {
    gdbus.signal_subscribe(bus, PORTAL, SETTINGS, "SettingChanged", PORTAL_PATH, APPEARANCE,
                           G_DBUS_SIGNAL_FLAGS_NONE, on_setting, NULL, NULL);
    follow(PORTAL, ask_scheme);
  }
  gdbus.signal_subscribe(bus, A11Y, PROPERTIES, "PropertiesChanged", A11Y_PATH, STATUS,
                         G_DBUS_SIGNAL_FLAGS_NONE, ask_again, ask_status, NULL);
  follow(A11Y, ask_status);
  while (true) g_main_context_iteration(context, TRUE);
}

/// Not GIO's own look-up, which launches a bus where it finds none.
static char *bus_address(void) {
  const char *named = g_getenv("DBUS_SESSION_BUS_ADDRESS"), *folder = g_getenv("XDG_RUNTIME_DIR");
  if (named && *named) {
    return g_str_has_prefix(named, "disabled:") || strstr(named, "autolaunch:") ? NULL
                                                                                : g_strdup(named);
  }
  if (!folder || !*folder) return NULL;
  g_autofree char *path = g_strconcat(folder, "/bus", NULL);
  g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
  return access(path, F_OK) == 0 ? g_strconcat("unix:path=", escaped, NULL) : NULL;
}

bool fv_watch_session(fv_session_listener new_listener) {
  char *address = bus_address();
  if (!address) return false;
  listener = new_listener;
  GThread *thread = g_thread_try_new("session-bus", watch, address, NULL);
  if (thread) {
    g_thread_unref(thread);
  } else {
    g_free(address);
  }
  return thread != NULL;
}
