#include "fv_pixels.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels are read as B, G, R, A bytes");

static inline int smaller(int a, int b) { return a < b ? a : b; }
static inline int clamp(int value, int low, int high) {
  return value < low ? low : smaller(value, high);
}

/// `size` is the bytes of one pixel.
static inline __attribute__((always_inline)) void orient(const uint8_t *source, int width,
                                                         int height, int orientation,
                                                         uint8_t *upright, ptrdiff_t size) {
  enum { BLOCK = 32 };  // A turn reads down columns, so it works in blocks that stay in the cache.
  bool swaps = orientation >= 5;
  bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  ptrdiff_t across = from_right ? -1 : 1, down = from_bottom ? -width : width;
  ptrdiff_t origin =
      (from_right ? width - 1 : 0) + (from_bottom ? (ptrdiff_t)(height - 1) * width : 0);
  ptrdiff_t step_x = swaps ? down : across, step_y = swaps ? across : down;
  int columns = swaps ? height : width, rows = swaps ? width : height;
  for (int top = 0; top < rows; top += BLOCK)
    for (int left = 0; left < columns; left += BLOCK)
      for (int y = top; y < smaller(top + BLOCK, rows); y++)
        for (int x = left; x < smaller(left + BLOCK, columns); x++)
          memcpy(upright + ((ptrdiff_t)y * columns + x) * size,
                 source + (origin + y * step_y + x * step_x) * size, size);
}

void fv_orient(const uint32_t *source, int width, int height, int orientation, uint32_t *upright) {
  orient((const uint8_t *)source, width, height, orientation, (uint8_t *)upright, sizeof *source);
}

void fv_orient_plane(const uint8_t *source, int width, int height, int orientation,
                     uint8_t *upright) {
  orient(source, width, height, orientation, upright, 1);
}

void fv_copy_area(const uint32_t *source, int width, int height, fv_rect area, uint32_t *part) {
  int first = clamp(-area.x, 0, area.width), end = clamp(width - area.x, first, area.width);
  for (int y = 0; y < area.height; y++) {
    const uint32_t *from = source + (size_t)clamp(area.y + y, 0, height - 1) * width;
    uint32_t *to = part + (size_t)y * area.width;
    for (int x = 0; x < first; x++) to[x] = from[0];
    if (end > first) memcpy(to + first, from + area.x + first, (size_t)(end - first) * 4);
    for (int x = end; x < area.width; x++) to[x] = from[width - 1];
  }
}

void fv_halve(const uint32_t *source, int width, int height, uint32_t *half) {
  const uint32_t mask = 0x00FF00FF, rounding = 0x00020002;  // Two channels are summed at once.
  for (int y = 0; y < height / 2; y++) {
    const uint32_t *above = source + (size_t)y * 2 * width, *below = above + width;
    uint32_t *to = half + (size_t)y * (width / 2);
    for (size_t x = 0; x < (size_t)width / 2; x++) {
      uint32_t a = above[2 * x], b = above[2 * x + 1], c = below[2 * x], d = below[2 * x + 1];
      uint32_t low = (a & mask) + (b & mask) + (c & mask) + (d & mask) + rounding;
      uint32_t high =
          (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + rounding;
      to[x] = (low >> 2 & mask) | (high >> 2 & mask) << 8;
    }
  }
}

void fv_premultiply(uint32_t *pixels, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint32_t pixel = pixels[i], alpha = pixel >> 24;
    // (v + (v >> 8)) >> 8, after adding 128, is v / 255 rounded.
    uint32_t outer = (pixel & 0x00FF00FF) * alpha + 0x00800080;
    uint32_t green = (pixel >> 8 & 0xFF) * alpha + 0x80;
    outer = (outer + (outer >> 8 & 0x00FF00FF)) >> 8 & 0x00FF00FF;
    pixels[i] = alpha << 24 | outer | ((green + (green >> 8)) & 0xFF00);
  }
}

void fv_unpremultiply(uint32_t *pixels, size_t count) {
  for (uint8_t *pixel = (uint8_t *)pixels; count > 0; count--, pixel += 4) {
    int alpha = pixel[3];
    if (alpha == 0 || alpha == 255) continue;
    for (int c = 0; c < 3; c++) pixel[c] = smaller(255, (pixel[c] * 255 + alpha / 2) / alpha);
  }
}

void fv_lay_over(const uint32_t *top, uint32_t *bottom, size_t count) {
  const uint8_t *over = (const uint8_t *)top;
  for (uint8_t *under = (uint8_t *)bottom; count > 0; count--, over += 4, under += 4)
    for (int c = 0; c < 4; c++) under[c] = over[c] + (under[c] * (255 - over[3]) + 127) / 255;
}

bool fv_clamp_to_alpha(uint32_t *pixels, size_t count) {
  uint32_t common = 0xFF;
  for (size_t i = 0; i < count; i++) {
    uint32_t pixel = pixels[i], alpha = pixel >> 24;
    common &= alpha;
    pixels[i] = alpha << 24 | smaller(pixel >> 16 & 0xFF, alpha) << 16 |
                smaller(pixel >> 8 & 0xFF, alpha) << 8 | smaller(pixel & 0xFF, alpha);
  }
  return common == 0xFF;
}

uint64_t fv_hash(const uint8_t *bytes, size_t count) {
  uint64_t hash = 0xCBF29CE484222325u;
  for (size_t i = 0; i < count; i++) hash = (hash ^ bytes[i]) * 0x100000001B3u;
  return hash;
}
