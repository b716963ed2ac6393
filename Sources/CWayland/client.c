#include "client.h"

#include <SDL2/SDL.h>
#include <SDL2/SDL_syswm.h>
#include <string.h>

fv_wayland_symbols fv_wl;
fv_wayland_client fv_client;

static bool ask_sdl(SDL_Window *window, SDL_SysWMinfo *system) {
  SDL_VERSION(&system->version);
  return SDL_GetWindowWMInfo(window, system) && system->subsystem == SDL_SYSWM_WAYLAND;
}

bool fv_join_wayland(SDL_Window *window) {
  if (fv_client.window == window) return true;
  SDL_SysWMinfo system;
  if (!ask_sdl(window, &system) ||
      !fv_wayland_symbols_find(&fv_wl, dlopen("libwayland-client.so.0", RTLD_LAZY))) {
    return false;
  }
  fv_client.window = window;
  fv_client.display = system.info.wl.display;
  fv_client.surface = (struct wl_proxy *)system.info.wl.surface;
  return true;
}

struct wl_proxy *fv_toplevel(void) {
  SDL_SysWMinfo system;
  return ask_sdl(fv_client.window, &system) ? (struct wl_proxy *)system.info.wl.xdg_toplevel : NULL;
}

static int dispatch(const void *handler, void *proxy, uint32_t event,
                    const struct wl_message *message, union wl_argument *arguments) {
  (void)message;
  ((fv_handler *)handler)(fv_wl.proxy_get_user_data(proxy), proxy, event, arguments);
  return 0;
}

struct wl_proxy *fv_listen(struct wl_proxy *proxy, fv_handler *handler, void *owner) {
  if (proxy) fv_wl.proxy_add_dispatcher(proxy, dispatch, handler, owner);
  return proxy;
}

struct wl_proxy *fv_bind(struct wl_proxy *registry, union wl_argument *global,
                         const struct wl_interface *interface, uint32_t version) {
  if (strcmp(global[1].s, interface->name)) return NULL;
  version = SDL_min(version, SDL_min(global[2].u, (uint32_t)interface->version));
  return fv_wl.proxy_marshal_constructor_versioned(registry, WL_REGISTRY_BIND, interface, version,
                                                   global[0].u, interface->name, version, NULL);
}

void fv_release(struct wl_proxy **proxy, uint32_t request, uint32_t since) {
  if (!*proxy) return;
  if (fv_wl.proxy_get_version(*proxy) >= since) fv_wl.proxy_marshal(*proxy, request);
  fv_wl.proxy_destroy(*proxy);
  *proxy = NULL;
}
