// Touch for the frame that the cairo plugin of libdecor draws, which heeds only the mouse. The GTK
// plugin, and a compositor that draws frames itself, need none of this.
#include <SDL2/SDL.h>
#include <malloc.h>
#include <string.h>

#include "seat.h"

// The plugin's measures, in window units. Its shadow is the border by which a window is resized.
enum { BAR_HEIGHT = 24, BUTTON_WIDTH = 32, SHADOW_WIDTH = 24 };
/// How far a finger may stray from the bar and still press a button.
enum { SLOP = 12 };
enum { DOUBLE_TAP_MS = 400 };
enum { NO_BUTTON, CLOSE_BUTTON, MAXIMIZE_BUTTON, MINIMIZE_BUTTON };
// The requests of xdg_toplevel, and its edges.
enum { MOVE = 5, RESIZE = 6, SET_MAXIMIZED = 9, UNSET_MAXIMIZED = 10, SET_MINIMIZED = 13 };
enum { TOP = 1, BOTTOM = 2, LEFT = 4, RIGHT = 8 };

typedef enum { NO_PART, SHADOW, BAR } frame_part;

/// How the plugin's record of each part begins, in libdecor 0.1 and 0.2.
typedef struct {
  int32_t part;
  int32_t unused[2];
  struct wl_proxy *surface;
} part_record;

/// Nothing public tells the bar's surface from the shadow's, so this looks for its record in the
/// plugin's block for the frame. It follows no pointer there, and knows no part in another layout.
static frame_part part_of(struct wl_proxy *surface) {
  const char *const *tag = surface ? fv_wl.proxy_get_tag(surface) : NULL;
  if (!tag || strcmp(*tag, "libdecor-cairo")) return NO_PART;
  char *frame = fv_wl.proxy_get_user_data(surface);
  size_t size = malloc_usable_size(frame);
  for (size_t offset = 0; offset + sizeof(part_record) <= size; offset += sizeof(void *)) {
    part_record record;
    memcpy(&record, frame + offset, sizeof record);
    if (record.surface == surface && (record.part == SHADOW || record.part == BAR)) {
      return record.part;
    }
  }
  return NO_PART;
}

/// `place` is an event's x and y on the bar.
static int button_at(union wl_argument *place) {
  int width, x = wl_fixed_to_int(place[0].f), y = wl_fixed_to_int(place[1].f);
  SDL_GetWindowSize(fv_client.window, &width, NULL);
  int button = (width - 1 - x) / BUTTON_WIDTH + 1;
  bool is_near = y >= -SLOP && y < BAR_HEIGHT + SLOP && x < width + SLOP;
  return is_near && button <= MINIMIZE_BUTTON ? button : NO_BUTTON;
}

/// `place` is an event's x and y on the shadow. A corner reaches some way along both its sides.
static uint32_t edges_at(union wl_argument *place) {
  int width, height;
  SDL_GetWindowSize(fv_client.window, &width, &height);
  int x = wl_fixed_to_int(place[0].f), y = wl_fixed_to_int(place[1].f), reach = 2 * SHADOW_WIDTH;
  return (x < reach    ? LEFT
          : x >= width ? RIGHT
                       : 0) |
         (y < reach                  ? TOP
          : y >= BAR_HEIGHT + height ? BOTTOM
                                     : 0);
}

static void press(int button) {
  struct wl_proxy *toplevel = fv_toplevel();
  bool is_maximized = SDL_GetWindowFlags(fv_client.window) & SDL_WINDOW_MAXIMIZED;
  if (button == CLOSE_BUTTON) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
  } else if (button == MAXIMIZE_BUTTON && toplevel) {
    fv_wl.proxy_marshal(toplevel, is_maximized ? UNSET_MAXIMIZED : SET_MAXIMIZED);
  } else if (button == MINIMIZE_BUTTON && toplevel) {
    fv_wl.proxy_marshal(toplevel, SET_MINIMIZED);
  }
}

static void land(fv_seat *seat, union wl_argument *arguments) {
  fv_frame_touch *touch = &seat->touchscreen.frame;
  uint32_t serial = arguments[0].u, time = arguments[1].u;
  touch->button = NO_BUTTON;
  frame_part part = part_of((struct wl_proxy *)arguments[2].o);
  struct wl_proxy *toplevel = part == NO_PART ? NULL : fv_toplevel();
  if (!toplevel) return;
  if (part == SHADOW) {
    uint32_t edges = edges_at(arguments + 4);
    if (edges) fv_wl.proxy_marshal(toplevel, RESIZE, seat->proxy, serial, edges);
  } else if ((touch->button = button_at(arguments + 4))) {
    touch->finger = arguments[3].i;
  } else if (touch->touched_at && time - touch->touched_at < DOUBLE_TAP_MS) {
    touch->touched_at = 0;
    press(MAXIMIZE_BUTTON);
  } else {
    touch->touched_at = time;
    fv_wl.proxy_marshal(toplevel, MOVE, seat->proxy, serial);
  }
}

void fv_touch_frame(fv_seat *seat, uint32_t event, union wl_argument *arguments) {
  fv_frame_touch *touch = &seat->touchscreen.frame;
  if (event == EVENT(wl_touch, down)) {
    land(seat, arguments);
  } else if (event == EVENT(wl_touch, motion) && arguments[1].i == touch->finger) {
    if (touch->button && touch->button != button_at(arguments + 2)) touch->button = NO_BUTTON;
  } else if (event == EVENT(wl_touch, up) && arguments[2].i == touch->finger) {
    if (touch->button) press(touch->button);
    touch->button = NO_BUTTON;
  } else if (event == EVENT(wl_touch, cancel)) {
    touch->button = NO_BUTTON;
  }
}
