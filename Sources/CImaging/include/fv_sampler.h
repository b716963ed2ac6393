// Reading a bitmap along a line at any angle.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// A bitmap laid over a target. Past its edges it repeats them.
typedef struct {
  const uint32_t *pixels;
  /// Under 32768.
  int width, height;
  /// The target's point (u, v) shows the bitmap's (x + u * xu + v * xv, y + u * yu + v * yv).
  double x, y, xu, yu, xv, yv;
  /// Takes the nearest pixel, instead of mixing four.
  bool has_square_pixels;
} fv_overlay;

/// Fills `line` with what `count` of the target's pixels show, from a column of a row.
void fv_sample_line(const fv_overlay *overlay, int column, int row, int count, uint32_t *line);
