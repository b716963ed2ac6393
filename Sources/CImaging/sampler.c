#include "fv_sampler.h"

#include <math.h>

#include "mixing.h"

/// Bits after the point in a place. Within one run of `lanes` pixels, 16 of them are kept.
enum { PRECISION = 24 };

static inline int64_t fixed(double place) {
  return (int64_t)(fmin(fmax(place, -1e6), 1e6) * (1 << PRECISION));
}

static inline int64_t clamp(int64_t value, int64_t last) {
  return value < 0 ? 0 : value > last ? last : value;
}

/// How many places in a row, up to `most`, lie between the first pixel of a side and the last.
INLINE int inner_count(int64_t place, int64_t step, int length, int most) {
  // Rounding to 16 bits can take a place back by this much.
  int64_t first = 512, last = ((int64_t)(length - 1) << PRECISION) - 1;
  if (place < first || place > last) return 0;
  int64_t further = step > 0 ? (last - place) / step : step < 0 ? (first - place) / step : most;
  return further < most ? further + 1 : most;
}

INLINE uint32_t sample_pixel(fv_overlay source, int64_t x, int64_t y, uint32_t weight_mask) {
  int64_t left = clamp(x >> PRECISION, source.width - 1);
  int64_t right = clamp((x >> PRECISION) + 1, source.width - 1);
  const uint32_t *upper = source.pixels + clamp(y >> PRECISION, source.height - 1) * source.width;
  const uint32_t *lower =
      source.pixels + clamp((y >> PRECISION) + 1, source.height - 1) * source.width;
  uint32_t across = x >> (PRECISION - 8) & weight_mask, down = y >> (PRECISION - 8) & weight_mask;
  return mix_pixel(mix_pixel(upper[left], upper[right], across),
                   mix_pixel(lower[left], lower[right], across), down);
}

INLINE void sample_line(fv_overlay source, int column, int row, int count, uint32_t *line) {
  // Both grids have their pixels' centres at the halves. Half a weight's step makes it round.
  double u = column + 0.5, v = row + 0.5, back = source.has_square_pixels ? 0 : 0.5 - 0.5 / whole;
  int64_t x = fixed(source.x + u * source.xu + v * source.xv - back), dx = fixed(source.xu);
  int64_t y = fixed(source.y + u * source.yu + v * source.yv - back), dy = fixed(source.yu);
  uint32_t weight_mask = source.has_square_pixels ? 0 : whole - 1;
  words steps_x, steps_y;
  for (int lane = 0; lane < lanes; lane++) {
    // Rounded down, as the start is, so that no place is past the one that was checked.
    steps_x[lane] = lane * dx >> 8;
    steps_y[lane] = lane * dy >> 8;
  }
  for (int done = 0; done < count;) {
    int inner = inner_count(y, dy, source.height, inner_count(x, dx, source.width, count - done));
    for (int end = done + inner; done + lanes <= end; done += lanes) {
      words xs = steps_x + (uint32_t)(x >> 8), ys = steps_y + (uint32_t)(y >> 8);
      words across = xs >> 8 & weight_mask, down = ys >> 8 & weight_mask;
      uint32_t indices[lanes];
      *(words *)indices = (ys >> 16) * (uint32_t)source.width + (xs >> 16);
      // Left in a register, each index would be slower to fetch than from memory.
      __asm__("" : "+m"(indices));
      across |= across << 16;
      words upper = MIX_PAIRS(source.pixels, indices, across);
      words lower = MIX_PAIRS(source.pixels + source.width, indices, across);
      *(words *)(line + done) = MIX(upper, lower, down | down << 16);
      x += lanes * dx, y += lanes * dy;
    }
    for (int rest = inner ? inner % lanes : 1; rest > 0; rest--, x += dx, y += dy)
      line[done++] = sample_pixel(source, x, y, weight_mask);
  }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void sample_line_avx2(const fv_overlay *overlay, int column,
                                                             int row, int count, uint32_t *line) {
  sample_line(*overlay, column, row, count, line);
}
#endif

void fv_sample_line(const fv_overlay *overlay, int column, int row, int count, uint32_t *line) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return sample_line_avx2(overlay, column, row, count, line);
#endif
  sample_line(*overlay, column, row, count, line);
}
