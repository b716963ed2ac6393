// What a display server would do, on the bare console.
#pragma once

/// Until `fv_stop_relaying_signals`, each signal that SDL handles also writes to `bell`, an
/// eventfd, whichever thread takes it. Main thread only.
void fv_relay_signals(int bell);
void fv_stop_relaying_signals(void);
