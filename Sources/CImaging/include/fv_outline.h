// Drawing an opaque bitmap at any angle, inside any convex outline.
#pragma once

#include "fv_sampler.h"

typedef struct {
  /// x and y by turns, clockwise with y pointing down.
  const double *corners;
  int corner_count;
  /// Whether a pixel on the edge gets a share, or else all or nothing.
  bool is_smooth;
} fv_outline;

/// The target's rows are `stride` pixels apart. False when there was no memory.
bool fv_fill_outline(fv_outline outline, const fv_overlay *overlay, double opacity,
                     uint32_t *target, int width, int height, int stride);
