#include "fv_stretch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

// Weights are out of 256. A word's two halves hold the same one, for two channels at a time.
enum { whole = 256, lanes = 8 };
typedef uint32_t words __attribute__((vector_size(lanes * 4), aligned(4), may_alias));
typedef uint16_t halves __attribute__((vector_size(lanes * 4)));

// The target's pixels that an axis touches.
typedef struct {
  int first, count;
} span;

// The source's pixel before the middle of one of the target's, and the weight of the next.
typedef struct {
  int index;
  uint32_t weight;
} tap;

static span span_of(fv_stretch_axis axis) {
  int first = (int)fmin(fmax(floor(axis.start), 0), axis.target_length);
  return (span){first, (int)fmin(fmax(ceil(axis.end), 0), axis.target_length) - first};
}

INLINE tap tap_at(fv_stretch_axis axis, int pixel) {
  double place = axis.offset + axis.scale * (pixel + 0.5) - 0.5, last = axis.source_length - 1;
  if (axis.has_square_pixels)
    place = floor(place) + fmin(fmax((place - floor(place) - 0.5) / axis.scale + 0.5, 0), 1);
  int64_t fixed = (int64_t)((place > 0 ? place < last ? place : last : 0) * whole + 0.5);
  return (tap){(int)(fixed / whole), (uint32_t)(fixed % whole)};
}

INLINE double coverage(fv_stretch_axis axis, int pixel) {
  return (axis.end < pixel + 1 ? axis.end : pixel + 1) - (axis.start > pixel ? axis.start : pixel);
}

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

// Fills `line` to a multiple of `lanes`.
INLINE void sample_row(const uint32_t *row, const uint32_t *indices, const uint32_t *weights,
                       uint32_t *line, int count) {
  typedef uint64_t pairs __attribute__((vector_size(lanes * 4)));
  typedef uint64_t pair __attribute__((aligned(4), may_alias));
#define PAIR(lane) *(const pair *)(row + indices[x + lane])
  for (int x = 0; x < count; x += lanes) {
    words near = (words)(pairs){PAIR(0), PAIR(1), PAIR(4), PAIR(5)};
    words far = (words)(pairs){PAIR(2), PAIR(3), PAIR(6), PAIR(7)};
    *(words *)(line + x) = MIX(__builtin_shufflevector(near, far, 0, 2, 8, 10, 4, 6, 12, 14),
                               __builtin_shufflevector(near, far, 1, 3, 9, 11, 5, 7, 13, 15),
                               *(const words *)(weights + x));
  }
#undef PAIR
}

INLINE bool stretch(const uint32_t *source, fv_stretch_axis across, fv_stretch_axis down,
                    double opacity, uint32_t *target, int stride) {
  span columns = span_of(across), rows = span_of(down);
  if (columns.count <= 0 || rows.count <= 0) return true;
  int count = columns.count, padded = (count + lanes - 1) / lanes * lanes;
  int left = tap_at(across, columns.first).index;
  int right = tap_at(across, columns.first + count - 1).index + 1;
  int length = (right < across.source_length ? right + 1 : right) - left;
  // The row has a spare pixel at its end, which is read but has no weight.
  uint32_t *indices = calloc((size_t)(3 * padded + length + 1), sizeof *indices);
  if (!indices) return false;
  uint32_t *weights = indices + padded, *line = weights + padded, *row = line + padded;
  for (int x = 0; x < count; x++) {
    tap column = tap_at(across, columns.first + x);
    indices[x] = (uint32_t)(column.index - left);
    weights[x] = column.weight * 0x10001;
  }

  double first = coverage(across, columns.first), last = coverage(across, columns.first + count - 1);
  for (int y = rows.first; y < rows.first + rows.count; y++) {
    tap at = tap_at(down, y);
    const uint32_t *upper = source + (size_t)at.index * (size_t)across.source_length + left;
    mix_rows(upper, at.weight ? upper + across.source_length : upper, at.weight, row, length);
    sample_row(row, indices, weights, line, count);

    uint32_t *out = target + (size_t)y * (size_t)stride + columns.first;
    double strength = coverage(down, y) * opacity * whole;
    uint32_t head = mix_pixel(out[0], line[0], (uint32_t)(strength * first + 0.5));
    uint32_t tail = mix_pixel(out[count - 1], line[count - 1], (uint32_t)(strength * last + 0.5));
    if (strength > whole - 0.5) {
      memcpy(out, line, (size_t)count * sizeof *out);
    } else {
      mix_rows(out, line, (uint32_t)(strength + 0.5), out, count);
    }
    out[0] = head;
    out[count - 1] = tail;
  }
  free(indices);
  return true;
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static bool stretch_avx2(const uint32_t *source,
                                                         fv_stretch_axis across,
                                                         fv_stretch_axis down, double opacity,
                                                         uint32_t *target, int stride) {
  return stretch(source, across, down, opacity, target, stride);
}
#endif

bool fv_stretch(const uint32_t *source, fv_stretch_axis across, fv_stretch_axis down, double opacity,
                uint32_t *target, int stride) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2"))
    return stretch_avx2(source, across, down, opacity, target, stride);
#endif
  return stretch(source, across, down, opacity, target, stride);
}
