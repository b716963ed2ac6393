#include "runs.h"

#include "../CSDL2/boxed_events.h"

/// Milliseconds. Moving fingers are reported every 7 to 12.
enum { LONGEST_SILENCE = 150 };

static struct {
  /// Its events hold a report, or else are the timer's.
  Uint32 event_type;
  fv_x11_run kind;
  fv_x11_report last;
  Uint64 last_ticks;
  /// Set while the run would end in silence.
  SDL_TimerID timer;
} run;

static void send_report(fv_x11_report report) {
  fv_push_boxed(run.event_type, &report, sizeof report);
}

/// On the timer's thread.
static Uint32 wake(Uint32 interval, void *unused) {
  SDL_PushEvent(&(SDL_Event){.user = {.type = run.event_type}});
  return interval;
}

static void stop_timer(void) {
  if (run.timer) SDL_RemoveTimer(run.timer);
  run.timer = 0;
}

bool fv_x11_prepare_runs(void) { return (run.event_type = fv_new_event_type()) != 0; }

fv_x11_run fv_x11_current_run(void) { return run.kind; }

void fv_x11_continue_run(fv_x11_run kind, fv_x11_report step, bool ends_in_silence) {
  if (run.kind != kind) fv_x11_end_run(run.kind, FV_X11_LIFTED);
  run.kind = kind;
  run.last = step;
  run.last_ticks = SDL_GetTicks64();
  stop_timer();
  if (ends_in_silence) run.timer = SDL_AddTimer(LONGEST_SILENCE, wake, NULL);
  send_report(step);
}

void fv_x11_end_run(fv_x11_run kind, fv_x11_phase phase) {
  if (kind == FV_NO_RUN || run.kind != kind) return;
  run.kind = FV_NO_RUN;
  stop_timer();
  send_report((fv_x11_report){.phase = phase, .x = run.last.x, .y = run.last.y});
}

bool fv_x11_take_report(const void *any, fv_x11_report *report) {
  const SDL_Event *event = any;
  if (event->type != run.event_type) return false;
  if (fv_take_boxed(run.event_type, event, report, sizeof *report)) return true;
  // After a slow frame, the steps that break the silence may still be unread.
  SDL_PumpEvents();
  if (run.timer && SDL_GetTicks64() - run.last_ticks >= LONGEST_SILENCE) {
    fv_x11_end_run(run.kind, FV_X11_LIFTED);
  }
  *report = (fv_x11_report){.phase = FV_X11_NOTHING};
  return true;
}
