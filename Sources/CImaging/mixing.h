// Weighted means of pixels, eight at a time.
#pragma once

#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))

// Weights are out of 256. A word's two halves hold the same one, for two channels at a time.
enum { whole = 256, lanes = 8 };
typedef uint32_t words __attribute__((vector_size(lanes * 4), aligned(4), may_alias));
typedef uint16_t halves __attribute__((vector_size(lanes * 4)));

// Mixes `lanes` pixels. The sums are right even though the differences wrap round.
#define MIX(first, second, weights)                                                                \
  ({                                                                                               \
    halves a = (halves)(first), b = (halves)(second), w = (halves)(weights);                       \
    halves low = (a << 8) + ((b & 255) - (a & 255)) * w + 128;                                     \
    halves high = (a & 0xFF00) + ((b >> 8) - (a >> 8)) * w + 128;                                  \
    (words)(low >> 8 | (high & 0xFF00));                                                           \
  })

INLINE uint32_t mix_pixel(uint32_t first, uint32_t second, uint32_t weight) {
  uint32_t mask = 0xFF00FF, rest = whole - weight;
  uint32_t low = (first & mask) * rest + (second & mask) * weight + 0x800080;
  uint32_t high = (first >> 8 & mask) * rest + (second >> 8 & mask) * weight + 0x800080;
  return (low >> 8 & mask) | (high & ~mask);
}

INLINE void mix_rows(const uint32_t *first, const uint32_t *second, uint32_t weight,
                     uint32_t *mixed, int count) {
  words weights = (words){0} + weight * 0x10001;
  int x = 0;
  for (; x + lanes <= count; x += lanes)
    *(words *)(mixed + x) = MIX(*(const words *)(first + x), *(const words *)(second + x), weights);
  for (; x < count; x++) mixed[x] = mix_pixel(first[x], second[x], weight);
}

typedef uint64_t pairs __attribute__((vector_size(lanes * 4)));
typedef uint64_t pair __attribute__((aligned(4), may_alias));

// Mixes the pixel at each of `lanes` indices with the one after it.
#define MIX_PAIRS(pixels, indices, weights)                                                        \
  ({                                                                                               \
    const uint32_t *from = (pixels), *at = (indices);                                              \
    words near = (words)(pairs){PAIR(0), PAIR(1), PAIR(4), PAIR(5)};                               \
    words far = (words)(pairs){PAIR(2), PAIR(3), PAIR(6), PAIR(7)};                                \
    MIX(__builtin_shufflevector(near, far, 0, 2, 8, 10, 4, 6, 12, 14),                             \
        __builtin_shufflevector(near, far, 1, 3, 9, 11, 5, 7, 13, 15), weights);                   \
  })
#define PAIR(lane) *(const pair *)(from + at[lane])
