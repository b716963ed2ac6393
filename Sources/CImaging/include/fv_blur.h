// Blurring a small bitmap.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// Writes `source` after three box blurs each way, with its edges repeated, its colours multiplied by
/// `brightness`, which is at most 1, and no transparency. False when there was no memory.
bool fv_blur(const uint32_t *source, int width, int height, int radius, float brightness,
             uint32_t *blurred);
