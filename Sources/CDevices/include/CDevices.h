// What a display server would do, on the bare console.
#pragma once

#include <stdbool.h>

/// Until `fv_stop_relaying_signals`, each signal that SDL handles also writes to `bell`, an
/// eventfd, whichever thread takes it. Main thread only.
void fv_relay_signals(int bell);
void fv_stop_relaying_signals(void);

/// Switches the panels on or off. `window` is an SDL_Window. False on any driver but KMSDRM, and
/// where no panel obeys.
bool fv_light_panels(void *window, bool is_lit);
