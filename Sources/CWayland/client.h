// libwayland, opened late, and the connection and surface that SDL made.
#pragma once

#include <stddef.h>
#include <wayland-client.h>

#include "../SystemLibraries/CLinux/late_binding.h"
#include "CWayland.h"

#define WAYLAND_SYMBOLS(F)                                                                       \
  F(wl_, display_create_queue) F(wl_, display_roundtrip_queue) F(wl_, display_flush)             \
  F(wl_, display_dispatch_queue_pending) F(wl_, proxy_create_wrapper) F(wl_, proxy_set_queue)    \
  F(wl_, proxy_wrapper_destroy) F(wl_, proxy_marshal) F(wl_, proxy_marshal_constructor)          \
  F(wl_, proxy_marshal_constructor_versioned) F(wl_, proxy_destroy) F(wl_, proxy_add_dispatcher) \
  F(wl_, proxy_get_user_data) F(wl_, proxy_set_user_data) F(wl_, proxy_get_version)              \
  F(wl_, proxy_get_tag) F(wl_, registry_interface) F(wl_, callback_interface)                    \
  F(wl_, seat_interface) F(wl_, pointer_interface) F(wl_, touch_interface)                       \
  F(wl_, shm_interface) F(wl_, shm_pool_interface) F(wl_, buffer_interface)                      \
  F(wl_, display_roundtrip) F(wl_, display_dispatch_pending)

FV_FUNCTION_TABLE(fv_wayland_symbols, WAYLAND_SYMBOLS)

typedef struct {
  struct SDL_Window *window;
  struct wl_display *display;
  struct wl_proxy *surface;
} fv_wayland_client;

extern fv_wayland_symbols fv_wl;
extern fv_wayland_client fv_client;

/// The opcode of an event, which is its place in the interface's listener.
#define EVENT(interface, name) (offsetof(struct interface##_listener, name) / sizeof(void *))

/// Takes all the events of one object.
typedef void fv_handler(void *owner, struct wl_proxy *proxy, uint32_t event,
                        union wl_argument *arguments);

/// Fills `fv_client`. False unless the window is on Wayland.
bool fv_join_wayland(struct SDL_Window *window);
/// SDL's xdg_toplevel, or NULL.
struct wl_proxy *fv_toplevel(void);
/// Returns the proxy, which may be NULL.
struct wl_proxy *fv_listen(struct wl_proxy *proxy, fv_handler *handler, void *owner);
/// Binds a registry's `global` event if it is of this interface, at no more than `version`.
struct wl_proxy *fv_bind(struct wl_proxy *registry, union wl_argument *global,
                         const struct wl_interface *interface, uint32_t version);
/// Sends the destructor `request` if the object's version is at least `since`, and forgets it.
void fv_release(struct wl_proxy **proxy, uint32_t request, uint32_t since);
