// Drawing an upright, opaque bitmap at any size and place.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// One axis of the drawing, in the target's pixels.
typedef struct {
  /// The part to cover. An end between two pixels covers a share of the pixel it is in.
  double start, end;
  /// Place p of the target shows `offset + scale * p` of the source. `scale` is positive.
  double offset, scale;
  int source_length, target_length;
  /// For enlarging: only the target's pixel that two of the source's share is a blend of them.
  bool has_square_pixels;
} fv_stretch_axis;

/// Blends the source, filtered bilinearly and with its edges repeated, over the target, whose rows
/// are `stride` pixels apart. False when there was no memory, and nothing was drawn.
bool fv_stretch(const uint32_t *source, fv_stretch_axis across, fv_stretch_axis down, double opacity,
                uint32_t *target, int stride);
