// Scrolling. SDL makes notches of it all, and tells neither its source nor its end.
#include "seat.h"

/// The distance that stands for a notch, from a compositor that counts none.
static const double NOTCH_DISTANCE = 10;

static void post(fv_pointer *pointer, fv_wayland_input input) {
  input.x = pointer->x;
  input.y = pointer->y;
  fv_post(input);
}

void fv_end_run(fv_pointer *pointer, fv_run run, bool is_cancelled) {
  if (run == RUN_NONE || run != pointer->run) return;
  pointer->run = RUN_NONE;
  post(pointer,
       (fv_wayland_input){.kind = is_cancelled ? FV_WAYLAND_CANCELLED : FV_WAYLAND_LIFTED});
}

void fv_continue_run(fv_pointer *pointer, fv_run run, fv_wayland_input input) {
  if (run != pointer->run) fv_end_run(pointer, pointer->run, true);
  pointer->run = run;
  post(pointer, input);
}

static double notches(fv_axis axis) {
  return axis.notches ? axis.notches : axis.distance / NOTCH_DISTANCE;
}

static bool goes_on(fv_axis axis) { return axis.distance && !axis.is_stopped; }

static void end_frame(fv_pointer *pointer) {
  fv_axis across = pointer->axes[WL_POINTER_AXIS_HORIZONTAL_SCROLL];
  fv_axis down = pointer->axes[WL_POINTER_AXIS_VERTICAL_SCROLL];
  enum wl_pointer_axis_source source = pointer->source;
  pointer->axes[0] = pointer->axes[1] = (fv_axis){0};
  pointer->source = WL_POINTER_AXIS_SOURCE_WHEEL;
  if (!pointer->is_inside) return;

  fv_wayland_input input = {.dx = across.distance, .dy = down.distance};
  if (source == WL_POINTER_AXIS_SOURCE_FINGER) {
    input.kind = FV_WAYLAND_SCROLLED;
    if (input.dx || input.dy) fv_continue_run(pointer, RUN_SCROLL, input);
  } else {
    input.kind = FV_WAYLAND_ROLLED;
    if (source != WL_POINTER_AXIS_SOURCE_CONTINUOUS) {
      input = (fv_wayland_input){FV_WAYLAND_WHEEL, .dx = notches(across), .dy = notches(down)};
    }
    if (input.dx || input.dy) post(pointer, input);
  }
  if ((across.is_stopped || down.is_stopped) && !goes_on(across) && !goes_on(down)) {
    fv_end_run(pointer, RUN_SCROLL, false);
  }
}

static void locate(fv_pointer *pointer, union wl_argument *place) {
  pointer->x = wl_fixed_to_double(place[0].f);
  pointer->y = wl_fixed_to_double(place[1].f);
}

static fv_axis *axis(fv_pointer *pointer, uint32_t number) { return &pointer->axes[number != 0]; }

static void on_pointer(void *owner, struct wl_proxy *proxy, uint32_t event,
                       union wl_argument *arguments) {
  fv_pointer *pointer = owner;
  switch (event) {
    case EVENT(wl_pointer, enter):
      pointer->is_inside = (struct wl_proxy *)arguments[1].o == fv_client.surface;
      locate(pointer, arguments + 2);
      break;
    case EVENT(wl_pointer, leave):
      fv_end_run(pointer, pointer->run, true);
      pointer->is_inside = false;
      break;
    case EVENT(wl_pointer, motion): locate(pointer, arguments + 1); break;
    case EVENT(wl_pointer, axis):
      axis(pointer, arguments[1].u)->distance += wl_fixed_to_double(arguments[2].f);
      if (fv_wl.proxy_get_version(proxy) < WL_POINTER_FRAME_SINCE_VERSION) end_frame(pointer);
      break;
    case EVENT(wl_pointer, axis_source): pointer->source = arguments[0].u; break;
    case EVENT(wl_pointer, axis_stop): axis(pointer, arguments[1].u)->is_stopped = true; break;
    case EVENT(wl_pointer, axis_discrete):
      axis(pointer, arguments[0].u)->notches += arguments[1].i;
      break;
    case EVENT(wl_pointer, axis_value120):
      axis(pointer, arguments[0].u)->notches += arguments[1].i / 120.0;
      break;
    case EVENT(wl_pointer, frame): end_frame(pointer); break;
  }
}

void fv_follow_pointer(fv_seat *seat, bool is_present) {
  fv_pointer *pointer = &seat->pointer;
  if (is_present && !pointer->proxy) {
    pointer->proxy = fv_listen(fv_wl.proxy_marshal_constructor(seat->proxy, WL_SEAT_GET_POINTER,
                                                               fv_wl.pointer_interface, NULL),
                               on_pointer, pointer);
  } else if (!is_present) {
    fv_end_run(pointer, pointer->run, true);
    fv_close_gestures(pointer);
    fv_release(&pointer->proxy, WL_POINTER_RELEASE, WL_POINTER_RELEASE_SINCE_VERSION);
    *pointer = (fv_pointer){0};
  }
}
