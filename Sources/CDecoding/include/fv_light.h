// Conversion to sRGB of signals that 8 bits are too few for: PQ, HLG and linear light.
#pragma once

#include <CImaging.h>

typedef struct fv_light fv_light;

/// Takes ITU-T H.273 code points. Returns NULL for any other transfer, or when there is no memory.
/// Several threads may use the result at once, and `free` frees it.
fv_light *fv_light_new(int primaries, int transfer);

/// Converts 16-bit RGB or RGBA, by `channel_count`, to 8-bit RGBA. Neither is premultiplied.
void fv_light_convert(const fv_light *light, const uint16_t *samples, int channel_count,
                      uint8_t *rgba, size_t count);

/// Converts and feeds the resampler's window of a source that is in memory, with `bit_count` bits
/// in each 16. `stride` is in bytes. Returns false when there is no memory.
bool fv_light_feed(const fv_light *light, const uint8_t *source, size_t stride, int channel_count,
                   int bit_count, fv_resampler *resampler);

/// Converts BGRA in place, for decoders that give only 8 bits.
void fv_light_apply(const fv_light *light, uint32_t *pixels, size_t count);
