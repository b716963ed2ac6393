#pragma once

#include <stdint.h>

// Bits after the point in the sampler's coordinates.
#define FV_SAMPLER_PRECISION 24

// Fills `count` pixels with bilinear samples along a line through `source`, which starts at x, y
// and moves by dx, dy. Past its edges the source repeats them.
void fv_sample_line(const uint32_t *source, int width, int height, int64_t x, int64_t y, int64_t dx,
                    int64_t dy, uint32_t *target, int count);
