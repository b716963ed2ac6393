#include "runs.h"

#include <SDL2/SDL.h>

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

static bool push(fv_x11_report *report) {
  SDL_Event event = {.user = {.type = run.event_type, .data1 = report}};
  return SDL_PushEvent(&event) == 1;
}

static void send_report(fv_x11_report report) {
  fv_x11_report *copy = SDL_malloc(sizeof *copy);
  if (!copy) return;
  *copy = report;
  if (!push(copy)) SDL_free(copy);
}

/// On the timer's thread.
static Uint32 wake(Uint32 interval, void *unused) {
  push(NULL);
  return interval;
}

static void stop_timer(void) {
  if (run.timer) SDL_RemoveTimer(run.timer);
  run.timer = 0;
}

bool fv_x11_prepare_runs(void) {
  run.event_type = SDL_RegisterEvents(1);
  // The first number is also that of plain user events, which wake the loop.
  if (run.event_type == SDL_USEREVENT) run.event_type = SDL_RegisterEvents(1);
  return run.event_type != (Uint32)-1;
}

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
  if (event->user.data1) {
    *report = *(fv_x11_report *)event->user.data1;
    SDL_free(event->user.data1);
    return true;
  }
  // After a slow frame, the steps that break the silence may still be unread.
  SDL_PumpEvents();
  if (run.timer && SDL_GetTicks64() - run.last_ticks >= LONGEST_SILENCE) {
    fv_x11_end_run(run.kind, FV_X11_LIFTED);
  }
  *report = (fv_x11_report){.phase = FV_X11_NOTHING};
  return true;
}
