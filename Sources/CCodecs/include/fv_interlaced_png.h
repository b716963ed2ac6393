// Large interlaced PNGs, which libvips would unpack whole, read pass by pass with libpng.
#pragma once

#include <CImaging.h>

/// Feeds the resampler its window of the picture, reduced to 1 / `divisor` (rounded up) by
/// averaging. It needs 8 bytes for each pixel of that window. `divisor` is from 1 to 16.
bool fv_interlaced_png_feed(int descriptor, int width, int height, int divisor,
                            fv_resampler *resampler);
