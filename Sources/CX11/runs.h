// Makes runs of a trackpad's events, each of which ends, and reports them through SDL's queue.
#pragma once
#include "CX11.h"

typedef enum { FV_NO_RUN, FV_SCROLL_RUN, FV_PINCH_RUN } fv_x11_run;

/// False if SDL has no number left for the reports.
bool fv_x11_prepare_runs(void);

fv_x11_run fv_x11_current_run(void);

/// Reports a step, after ending a run of the other kind. With `ends_in_silence`, the fingers count
/// as lifted unless another step follows soon.
void fv_x11_continue_run(fv_x11_run kind, fv_x11_report step, bool ends_in_silence);

/// Does nothing unless a run of that kind is going on.
void fv_x11_end_run(fv_x11_run kind, fv_x11_phase phase);
