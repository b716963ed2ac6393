// Reads commands from standard input, and answers each with a line: "ok", "no", or what was asked.
// Weston ends with that input. Places are in the desktop's units.
//
//     plug seat|touchscreen|pointer      unplug seat|touchscreen|pointer
//     down FINGER X Y      move FINGER X Y      up FINGER      cancel      key EVDEV_CODE 1|0
//     point X Y      scroll DX DY      stop      roll DX DY      wheel NOTCHES      fine 120THS
//     pinch begin FINGERS      pinch update DX DY SPREAD DEGREES      pinch end IS_CANCELLED
//     hold begin FINGERS       hold end IS_CANCELLED
//     place X Y      screen NAME (adds one of weston.ini's)
//     window (answers X Y WIDTH HEIGHT)      edges (answers those of the last request to resize)
#include "module.h"

#include <libweston/windowed-output-api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct weston_compositor *compositor;
static struct weston_seat *seat;
static struct weston_touch_device *touchscreen;
static struct timespec now;
static uint32_t resized_edges;

static uint32_t milliseconds(void) { return now.tv_sec * 1000 + now.tv_nsec / 1000000; }

static bool play_device(const char *line) {
  if (!strcmp(line, "plug seat") && !seat) {
    weston_seat_init(seat = calloc(1, sizeof *seat), compositor, "test");
    weston_seat_init_keyboard(seat, NULL);
  } else if (!strcmp(line, "plug touchscreen") && seat && !touchscreen) {
    weston_seat_init_touch(seat);
    touchscreen = weston_touch_create_touch_device(seat->touch_state, "test", NULL, NULL);
  } else if (!strcmp(line, "plug pointer") && seat) {
    weston_seat_init_pointer(seat);
  } else if (!strcmp(line, "unplug pointer") && weston_seat_get_pointer(seat)) {
    weston_seat_release_pointer(seat);
  } else if (!strcmp(line, "unplug touchscreen") && touchscreen) {
    weston_touch_device_destroy(touchscreen);
    touchscreen = NULL;
    weston_seat_release_touch(seat);
  } else if (!strcmp(line, "unplug seat") && seat) {
    // Clients hear only that the seat has gone, and nothing of its devices.
    if (touchscreen) weston_touch_device_destroy(touchscreen);
    weston_seat_release(seat);
    touchscreen = NULL;
    seat = NULL;
  } else {
    return false;
  }
  return true;
}

static bool play_touch(const char *line) {
  if (!touchscreen) return false;
  if (!strcmp(line, "cancel")) {
    // Weston itself never tells its clients of one.
    struct wl_resource *each;
    wl_resource_for_each(each, &seat->touch_state->focus_resource_list) wl_touch_send_cancel(each);
    seat->touch_state->num_tp = 0;
    weston_touch_set_focus(seat->touch_state, NULL);
    return true;
  }
  int finger;
  double x = 0, y = 0;
  int type = sscanf(line, "down %d %lf %lf", &finger, &x, &y) == 3   ? WL_TOUCH_DOWN
             : sscanf(line, "move %d %lf %lf", &finger, &x, &y) == 3 ? WL_TOUCH_MOTION
             : sscanf(line, "up %d", &finger) == 1                   ? WL_TOUCH_UP
                                                                     : -1;
  if (type < 0) return false;
  notify_touch_normalized(touchscreen, &now, finger, TOUCHED_PLACE(x, y, type), NULL, type);
  notify_touch_frame(touchscreen);
  return true;
}

/// A distance of 0 stops the axis.
static void turn(uint32_t axis, double distance, int notches) {
  notify_axis(seat, &now,
              &(struct weston_pointer_axis_event){axis, distance, notches != 0, notches});
}

static void scroll(uint32_t source, double dx, double dy) {
  notify_axis_source(seat, source);
  if (dx || !dy) turn(WL_POINTER_AXIS_HORIZONTAL_SCROLL, dx, 0);
  if (dy || !dx) turn(WL_POINTER_AXIS_VERTICAL_SCROLL, dy, 0);
}

static bool play_pointer(const char *line) {
  struct weston_pointer *pointer = weston_seat_get_pointer(seat);
  if (!pointer) return false;
  double x, y;
  int steps;
  // The wheel's distances are libinput's: 15 to a notch.
  if (sscanf(line, "point %lf %lf", &x, &y) == 2) {
    notify_motion_absolute(seat, &now, PLACE(x, y));
  } else if (sscanf(line, "scroll %lf %lf", &x, &y) == 2) {
    scroll(WL_POINTER_AXIS_SOURCE_FINGER, x, y);
  } else if (!strcmp(line, "stop")) {
    scroll(WL_POINTER_AXIS_SOURCE_FINGER, 0, 0);
  } else if (sscanf(line, "roll %lf %lf", &x, &y) == 2) {
    scroll(WL_POINTER_AXIS_SOURCE_CONTINUOUS, x, y);
  } else if (sscanf(line, "wheel %d", &steps) == 1) {
    notify_axis_source(seat, WL_POINTER_AXIS_SOURCE_WHEEL);
    turn(WL_POINTER_AXIS_VERTICAL_SCROLL, steps * 15, steps);
  } else if (sscanf(line, "fine %d", &steps) == 1 && pointer->focus_client) {
    // The event is of version 8 and Weston's seats stop at 7, but a client that took 7 knows 8.
    struct wl_resource *each;
    wl_resource_for_each(each, &pointer->focus_client->pointer_resources) {
      if (wl_resource_get_version(each) < 7) continue;
      wl_pointer_send_axis_value120(each, WL_POINTER_AXIS_VERTICAL_SCROLL, steps);
    }
    scroll(WL_POINTER_AXIS_SOURCE_WHEEL, 0, steps * 15 / 120.0);
  } else {
    return play_gesture(line, pointer, milliseconds());
  }
  notify_pointer_frame(seat);
  return true;
}

static bool play_key(const char *line) {
  int key, state;
  if (!seat || sscanf(line, "key %d %d", &key, &state) != 2) return false;
  notify_key(seat, &now, key, state, STATE_UPDATE_AUTOMATIC);
  return true;
}

static struct weston_view *find_window(void) {
  struct weston_view *view;
  wl_list_for_each(view, &compositor->view_list, link) {
    const char *role = weston_surface_get_role(view->surface);
    if (role && !strcmp(role, "xdg_toplevel")) return view;
  }
  return NULL;
}

static bool play_desktop(const char *line) {
  struct weston_view *window = find_window();
  double x, y;
  char name[32];
  if (window && sscanf(line, "place %lf %lf", &x, &y) == 2) {
    weston_view_set_position(window, PLACE(x, y));
    weston_view_update_transform(window);
    weston_compositor_damage_all(compositor);
    return true;
  }
  if (sscanf(line, "screen %31s", name) != 1) return false;
#if WESTON_VERSION_MAJOR >= 14
  return !weston_windowed_output_get_api(compositor, WESTON_WINDOWED_OUTPUT_HEADLESS)
              ->create_head(compositor->primary_backend, name);
#else
  return !weston_windowed_output_get_api(compositor)->create_head(compositor, name);
#endif
}

/// Weston resizes only for a mouse, so a finger's request is just noted.
static void watch(void *data, enum wl_protocol_logger_type direction,
                  const struct wl_protocol_logger_message *sent) {
  if (!strcmp(wl_resource_get_class(sent->resource), "xdg_toplevel") &&
      !strcmp(sent->message->name, "resize")) {
    resized_edges = sent->arguments[2].u;
  }
}

static void answer(const char *line) {
  weston_compositor_get_time(&now);
  struct weston_view *window = find_window();
  if (window && !strcmp(line, "window")) {
    weston_view_update_transform(window);
    pixman_box32_t *box = pixman_region32_extents(&window->transform.boundingbox);
    dprintf(STDOUT_FILENO, "%d %d %d %d\n", box->x1, box->y1, box->x2 - box->x1, box->y2 - box->y1);
    return;
  }
  if (!strcmp(line, "edges")) {
    dprintf(STDOUT_FILENO, "%u\n", resized_edges);
    return;
  }
  bool is_played = play_device(line) || play_touch(line) || play_pointer(line) || play_key(line) ||
                   play_desktop(line);
  wl_display_flush_clients(compositor->wl_display);
  dprintf(STDOUT_FILENO, is_played ? "ok\n" : "no\n");
}

static int read_line(int input, uint32_t mask, void *data) {
  char line[200];
  size_t length = 0;
  ssize_t count;
  while ((count = read(input, line + length, 1)) == 1 && line[length] != '\n') {
    if (length < sizeof line - 1) length++;
  }
  line[length] = 0;
  if (count == 1) {
    answer(line);
  } else {
    weston_compositor_exit(compositor);
  }
  return 0;
}

WL_EXPORT int wet_module_init(struct weston_compositor *started, int *argc, char *argv[]) {
  compositor = started;
  offer_gestures(compositor->wl_display);
  wl_display_add_protocol_logger(compositor->wl_display, watch, NULL);
  wl_event_loop_add_fd(wl_display_get_event_loop(compositor->wl_display), STDIN_FILENO,
                       WL_EVENT_READABLE, read_line, NULL);
  return 0;
}
