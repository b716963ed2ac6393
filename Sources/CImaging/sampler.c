#include "fv_sampler.h"

#include <string.h>

// Two pixels side by side, with each channel widened so that it can be weighted.
typedef uint8_t narrow_pair __attribute__((vector_size(8)));
typedef uint16_t pair __attribute__((vector_size(16)));

static inline pair load_pair(const uint32_t *pixels) {
  narrow_pair bytes;
  memcpy(&bytes, pixels, sizeof bytes);
  return __builtin_convertvector(bytes, pair);
}

static inline pair mix(pair first, pair second, int64_t coordinate) {
  uint16_t weight = (coordinate >> (FV_SAMPLER_PRECISION - 8)) & 0xFF;
  // The sum is right even though the difference wraps round.
  return ((first << 8) + (second - first) * weight + 128) >> 8;
}

static inline uint32_t blend(pair top, pair bottom, int64_t x, int64_t y) {
  pair row = mix(top, bottom, y);
  pair swapped = __builtin_shufflevector(row, row, 4, 5, 6, 7, 0, 1, 2, 3);
  narrow_pair bytes = __builtin_convertvector(mix(row, swapped, x), narrow_pair);
  uint32_t pixel;
  memcpy(&pixel, &bytes, sizeof pixel);
  return pixel;
}

static inline int64_t clamp(int64_t value, int64_t last) {
  return value < 0 ? 0 : value > last ? last : value;
}

void fv_sample_line(const uint32_t *source, int width, int height, int64_t x, int64_t y, int64_t dx,
                    int64_t dy, uint32_t *target, int count) {
  for (int index = 0; index < count; index++, x += dx, y += dy) {
    int64_t column = x >> FV_SAMPLER_PRECISION, row = y >> FV_SAMPLER_PRECISION;
    if (__builtin_expect((uint64_t)column < width - 1u && (uint64_t)row < height - 1u, 1)) {
      const uint32_t *corner = source + row * width + column;
      target[index] = blend(load_pair(corner), load_pair(corner + width), x, y);
      continue;
    }
    uint32_t square[4];
    for (int place = 0; place < 4; place++) {
      square[place] =
          source[clamp(row + place / 2, height - 1) * width + clamp(column + place % 2, width - 1)];
    }
    target[index] = blend(load_pair(square), load_pair(square + 2), x, y);
  }
}
