// Loops over bitmaps: rows of native 0xAARRGGBB with no padding.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  int x, y, width, height;
} fv_rect;

/// Writes `source` upright, given its EXIF orientation. From 5 to 8, the sides change places.
void fv_orient(const uint32_t *source, int width, int height, int orientation, uint32_t *upright);
void fv_orient_plane(const uint8_t *source, int width, int height, int orientation,
                     uint8_t *upright);

/// Fills `part` from that area of `source`, repeating the edge where the area reaches outside.
void fv_copy_area(const uint32_t *source, int width, int height, fv_rect area, uint32_t *part);

/// Averages each 2x2 block. Both sides must be even.
void fv_halve(const uint32_t *source, int width, int height, uint32_t *half);

/// Stretches an opaque square onto `width` by `height` pixels of a bitmap whose rows are `stride`
/// pixels apart. It is for small pictures: it averages when it shrinks, and blends when it enlarges.
void fv_draw_square(const uint32_t *square, int side, uint32_t *corner, int width, int height,
                    int stride);

void fv_premultiply(uint32_t *pixels, size_t count);
void fv_unpremultiply(uint32_t *pixels, size_t count);

/// Lays premultiplied pixels over others.
void fv_lay_over(const uint32_t *top, uint32_t *bottom, size_t count);

/// Lowers each colour to its alpha where ringing took it above. True when all pixels are opaque.
bool fv_clamp_to_alpha(uint32_t *pixels, size_t count);

/// A 64-bit FNV-1a hash, which is the same in every run.
uint64_t fv_hash(const uint8_t *bytes, size_t count);
