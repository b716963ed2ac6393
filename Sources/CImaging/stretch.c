#include "fv_stretch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "mixing.h"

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

// Fills `line` to a multiple of `lanes`.
INLINE void sample_row(const uint32_t *row, const uint32_t *indices, const uint32_t *weights,
                       uint32_t *line, int count) {
  for (int x = 0; x < count; x += lanes)
    *(words *)(line + x) = MIX_PAIRS(row, indices + x, *(const words *)(weights + x));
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
