// Reads XInput's events as SDL does, on its connection, so that they keep their order among SDL's.
//
// Each scroll comes three times. First as a raw event, which has the distance but goes to every
// program. Then as a motion, which only the window under the mouse gets, but whose valuators are
// totals that other windows' scrolling adds to. Last, now and then, as the click of a wheel.
#include "device.h"
#include "runs.h"

/// Milliseconds for which a device's settings are taken to stay the same.
enum { DESCRIPTION_LIFE = 1000 };

static struct {
  fv_x11_connection connection;
  int extension;
  /// The last that scrolled, and when it was described.
  fv_x11_device device;
  Time described;
  /// A raw scroll whose motion hasn't come.
  bool is_pending;
  double dx, dy;
  bool drops_wheel;
  /// The fingers' spread, as a factor of that at the pinch's start.
  double spread;
} pad;

static bool read_axis(const XIRawEvent *event, fv_x11_scroll_axis axis, double *pixels) {
  const XIValuatorState *valuators = &event->valuators;
  *pixels = 0;
  if (axis.valuator < 0 || axis.valuator >= valuators->mask_len * 8) return false;
  if (!XIMaskIsSet(valuators->mask, axis.valuator)) return false;
  const double *value = valuators->values;
  for (int i = 0; i < axis.valuator; i++) value += XIMaskIsSet(valuators->mask, i) != 0;
  *pixels = *value * axis.pixels;
  return true;
}

/// The first two valuators are the pointer's place.
static bool may_scroll(const XIValuatorState *valuators) {
  for (int i = 2; i < valuators->mask_len * 8; i++) {
    if (XIMaskIsSet(valuators->mask, i)) return true;
  }
  return false;
}

static void follow_device(const XIRawEvent *event) {
  bool is_same = event->sourceid == pad.device.id;
  bool is_fresh = event->time - pad.described < DESCRIPTION_LIFE;
  if (is_same && (is_fresh || fv_x11_current_run() == FV_SCROLL_RUN)) return;
  fv_x11_end_run(FV_SCROLL_RUN, FV_X11_LIFTED);
  bool has_lifted = is_same && pad.device.reports_lifting;
  pad.device = fv_x11_describe_device(&pad.connection, event->sourceid);
  pad.device.reports_lifting |= has_lifted;
  pad.described = event->time;
}

static void read_raw_motion(const XIRawEvent *event) {
  pad.is_pending = pad.drops_wheel = false;
  // An emulated one was made from a wheel's click.
  if (event->flags & XIPointerEmulated || !may_scroll(&event->valuators)) return;
  follow_device(event);
  if (!pad.device.is_trackpad) return;
  bool goes_across = read_axis(event, pad.device.across, &pad.dx);
  if (!read_axis(event, pad.device.down, &pad.dy) && !goes_across) return;
  pad.is_pending = pad.dx != 0 || pad.dy != 0;
  if (pad.is_pending) return;
  pad.device.reports_lifting = true;
  fv_x11_end_run(FV_SCROLL_RUN, FV_X11_LIFTED);
}

static void read_motion(const XIDeviceEvent *event) {
  if (!pad.is_pending || event->sourceid != pad.device.id) return;
  if (event->event != pad.connection.window) return;
  pad.is_pending = false;
  pad.drops_wheel = true;
  fv_x11_report step = {.phase = FV_X11_SCROLLED, .x = event->event_x, .y = event->event_y,
                        .dx = pad.dx, .dy = pad.dy,
                        .has_control = event->mods.effective & ControlMask};
  fv_x11_continue_run(FV_SCROLL_RUN, step, !pad.device.reports_lifting);
}

static void read_pinch(const XIGesturePinchEvent *event) {
  // SDL 3 also asks for each device's own copy.
  if (event->deviceid == event->sourceid || event->event != pad.connection.window) return;
  fv_x11_report step = {.phase = FV_X11_RESTED, .x = event->event_x, .y = event->event_y};
  if (event->evtype == XI_GesturePinchBegin) {
    fv_x11_end_run(FV_PINCH_RUN, FV_X11_CANCELLED);
    pad.spread = 1;
    fv_x11_continue_run(FV_PINCH_RUN, step, false);
  } else if (event->evtype == XI_GesturePinchEnd) {
    bool is_cancelled = event->flags & XIGesturePinchEventCancelled;
    fv_x11_end_run(FV_PINCH_RUN, is_cancelled ? FV_X11_CANCELLED : FV_X11_LIFTED);
  } else if (fv_x11_current_run() == FV_PINCH_RUN && event->scale > 0) {
    step.phase = FV_X11_PINCHED;
    step.dx = event->delta_x;
    step.dy = event->delta_y;
    step.scale = event->scale / pad.spread;
    step.degrees = event->delta_angle;
    pad.spread = event->scale;
    fv_x11_continue_run(FV_PINCH_RUN, step, false);
  }
}

static void read_hierarchy(const XIHierarchyEvent *event) {
  for (int i = 0; i < event->num_info; i++) {
    if (event->info[i].deviceid != pad.device.id || !event->info[i].flags) continue;
    fv_x11_end_run(FV_SCROLL_RUN, FV_X11_CANCELLED);
    pad.device = (fv_x11_device){0};
  }
}

static void read_event(const XGenericEventCookie *event) {
  if (event->type != GenericEvent || event->extension != pad.extension || !event->data) return;
  switch (event->evtype) {
    case XI_RawMotion: read_raw_motion(event->data); break;
    case XI_RawButtonPress:
      if (!(((const XIRawEvent *)event->data)->flags & XIPointerEmulated)) pad.drops_wheel = false;
      break;
    case XI_Motion: read_motion(event->data); break;
    case XI_GesturePinchBegin:
    case XI_GesturePinchUpdate:
    case XI_GesturePinchEnd: read_pinch(event->data); break;
    case XI_HierarchyChanged: read_hierarchy(event->data); break;
  }
}

/// An X event's data lasts only for this call. None is queued, since the loop would then wake
/// whenever the mouse moved anywhere on the desktop.
static int keeps_event(void *unused, SDL_Event *event) {
  if (event->type == SDL_MOUSEWHEEL) return !pad.drops_wheel;
  if (event->type != SDL_SYSWMEVENT) return true;
  if (event->syswm.msg) read_event(&event->syswm.msg->msg.x11.event.xcookie);
  return false;
}

/// Adds to the events that SDL has asked for, since a request replaces the last.
static void ask_for_pinches(void) {
  const fv_x11_connection *on = &pad.connection;
  unsigned char bits[16] = {0};
  int count = 0;
  XIEventMask *masks = on->xi.GetSelectedEvents(on->display, on->window, &count);
  for (int i = 0; masks && i < count; i++) {
    if (masks[i].deviceid != XIAllMasterDevices) continue;
    SDL_memcpy(bits, masks[i].mask, SDL_min((size_t)masks[i].mask_len, sizeof bits));
  }
  if (masks) on->x.Free(masks);
  for (int type = XI_GesturePinchBegin; type <= XI_GesturePinchEnd; type++) XISetMask(bits, type);
  XIEventMask mask = {XIAllMasterDevices, sizeof bits, bits};
  on->xi.SelectEvents(on->display, on->window, &mask, 1);
}

bool fv_x11_watch_trackpads(void *window) {
  fv_x11_connection *on = &pad.connection;
  int unused, major = 2, minor = 4;
  if (!fv_x11_connect(on, window) ||
      !xinput_functions_find(&on->xi, dlopen("libXi.so.6", RTLD_LAZY)) ||
      !on->x.QueryExtension(on->display, "XInputExtension", &pad.extension, &unused, &unused) ||
      on->xi.QueryVersion(on->display, &major, &minor) != Success || minor < 2 ||
      !fv_x11_prepare_runs()) {
    return false;
  }
  // SDL has asked for the motions, the raw events and the devices' coming and going.
  if (minor >= 4) ask_for_pinches();
  // Setting a filter empties the queue.
  SDL_Event early[32];
  int count = SDL_PeepEvents(early, SDL_arraysize(early), SDL_GETEVENT, SDL_QUIT, SDL_WINDOWEVENT);
  SDL_SetEventFilter(keeps_event, NULL);
  if (count > 0) SDL_PeepEvents(early, count, SDL_ADDEVENT, 0, 0);
  SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
  return true;
}
