#pragma once

#include <png.h>

/// Has libpng give 8-bit BGRA, whatever the file holds.
static inline void expand_to_bgra(png_structp png) {
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
  png_set_bgr(png);
}
