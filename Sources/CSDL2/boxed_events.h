// Carries a struct through SDL's queue, which keeps its order among keys and clicks, and wakes the
// loop. For the C targets that read input themselves.
#pragma once

#include <SDL2/SDL.h>
#include <stdbool.h>

/// 0 if SDL has none left.
static inline Uint32 fv_new_event_type(void) {
  // The first type may be that of plain user events, which the program uses without asking for it.
  Uint32 first = SDL_RegisterEvents(2);
  return first == (Uint32)-1 ? 0 : first + 1;
}

/// Queues an event that holds a copy of `value`.
static inline void fv_push_boxed(Uint32 type, const void *value, size_t size) {
  void *copy = SDL_malloc(size);
  if (!copy) return;
  SDL_Event event = {.user = {.type = type, .data1 = SDL_memcpy(copy, value, size)}};
  if (SDL_PushEvent(&event) != 1) SDL_free(copy);
}

/// Moves the copy out of an event of that type, so call it once for each. False for any other
/// event, and for one that holds nothing.
static inline bool fv_take_boxed(Uint32 type, const SDL_Event *event, void *value, size_t size) {
  if (!type || event->type != type || !event->user.data1) return false;
  SDL_memcpy(value, event->user.data1, size);
  SDL_free(event->user.data1);
  return true;
}
