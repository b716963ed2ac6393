// The smallest copy of a picture, which needs no decoder.
#pragma once

#include <stdint.h>

/// Averages a square, whose side is a multiple of 8, to 8 rows of 8 little-endian RGB 565 pixels.
void fv_swatch_encode(const uint32_t *pixels, int side, uint8_t *swatch);
void fv_swatch_decode(const uint8_t *swatch, uint32_t *pixels);
