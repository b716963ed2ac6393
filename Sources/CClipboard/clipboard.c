#include <SDL2/SDL.h>
#include <SDL2/SDL_syswm.h>
#include <stdlib.h>
#include <string.h>

#include "offer.h"

fv_offer *fv_copy_forms(const fv_clipboard_form *forms, size_t count) {
  size_t size = sizeof(fv_offer) + count * sizeof *forms;
  for (size_t i = 0; i < count; i++) size += strlen(forms[i].type) + 1 + forms[i].count;
  fv_offer *offer = malloc(size);
  if (!offer) return NULL;
  offer->count = count;
  char *next = (char *)(offer->forms + count);
  for (size_t i = 0; i < count; i++) {
    char *bytes = stpcpy(next, forms[i].type) + 1;
    if (forms[i].count) memcpy(bytes, forms[i].bytes, forms[i].count);
    offer->forms[i] = (fv_clipboard_form){next, bytes, forms[i].count};
    next = bytes + forms[i].count;
  }
  return offer;
}

bool fv_start_clipboard_thread(int (*run)(void *), void *argument) {
  SDL_Thread *thread = SDL_CreateThread(run, "clipboard", argument);
  SDL_DetachThread(thread);
  return thread != NULL;
}

bool fv_offer_clipboard(void *window, const fv_clipboard_form *forms, size_t count) {
  SDL_SysWMinfo system;
  SDL_VERSION(&system.version);
  if (!count || !SDL_GetWindowWMInfo(window, &system)) return false;
  fv_offer *offer = fv_copy_forms(forms, count);
  if (!offer) return false;
  bool is_offered = false;
  if (system.subsystem == SDL_SYSWM_X11) {
    is_offered = fv_offer_on_x11(DisplayString(system.info.x11.display), offer);
  } else if (system.subsystem == SDL_SYSWM_WAYLAND) {
    is_offered = fv_offer_on_wayland(system.info.wl.display, offer);
  }
  if (!is_offered) free(offer);
  return is_offered;
}
