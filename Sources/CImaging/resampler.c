// Source rows are added, weighted, to the few output rows that they touch. An output row that
// is complete is then filtered across. Going down first keeps the larger pass vectorised.
#include "fv_resampler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef float float4 __attribute__((vector_size(16), aligned(4)));
typedef float float8 __attribute__((vector_size(32), aligned(4)));
typedef int32_t int4 __attribute__((vector_size(16)));
typedef uint8_t byte4 __attribute__((vector_size(4)));
typedef uint8_t byte8 __attribute__((vector_size(8), aligned(1), may_alias));

/// Source rows are added this many at a time, since the sums' trip through memory costs the most.
enum { BATCH_ROWS = 12 };

/// For each output position along one side, the run of source pixels and their weights.
typedef struct {
  int *first, *count;
  float *weights;  // `taps` for each position, padded with zeros
  int taps;
} axis;

struct fv_resampler {
  fv_rect region, window;
  uint32_t *output;
  bool is_copy;
  axis across, down;
  int rows_pushed, rows_written;
  int open_limit;       // The most output rows that are being summed at once.
  float *sums;          // A ring of that many rows, as wide as the window.
  uint32_t *batch;      // The source rows that are yet to be added, in the native layout.
};

/// Past this reduction a tent is as good to the eye as Lanczos, at a third of the work.
static const double TENT_RATIO = 6;

static double kernel(double distance, int lobes) {
  if (distance >= lobes) return 0;
  if (lobes == 1) return 1 - distance;
  if (distance < 1e-9) return 1;
  float angle = M_PI * distance;
  return lobes * sinf(angle) * sinf(angle / lobes) / (angle * angle);
}

static bool plan_axis(axis *axis, fv_resampler_side side, int start, int length) {
  int source = side.source, whole = side.whole;
  double ratio = source == whole ? 1 : (source - side.overhang) / whole, spread = fmax(ratio, 1);
  int lobes = source == whole || ratio > TENT_RATIO ? 1 : 3;
  double reach = lobes * spread;
  axis->taps = ((int)ceil(2 * reach + 1e-6) + 3) / 4 * 4;
  axis->first = malloc(length * sizeof(int));
  axis->count = malloc(length * sizeof(int));
  axis->weights = calloc((size_t)length * axis->taps, sizeof(float));
  if (!axis->first || !axis->count || !axis->weights) return false;
  for (int i = 0; i < length; i++) {
    double centre = (start + i + 0.5) * ratio - 0.5, total = 0;
    int first = (int)fmax(floor(centre - reach) + 1, 0);
    int count = (int)fmin(ceil(centre + reach) - 1, source - 1) - first + 1;
    float *weights = axis->weights + (size_t)i * axis->taps;
    for (int k = 0; k < count; k++)
      total += weights[k] = kernel(fabs(first + k - centre) / spread, lobes);
    for (int k = 0; k < count; k++) weights[k] /= total;
    axis->first[i] = first;
    axis->count[i] = count;
  }
  return true;
}

static int end_of(const axis *axis, int position) {
  return axis->first[position] + axis->count[position];
}

static bool plan_filter(fv_resampler *r, fv_resampler_side across, fv_resampler_side down) {
  fv_rect region = r->region;
  if (!plan_axis(&r->across, across, region.x, region.width) ||
      !plan_axis(&r->down, down, region.y, region.height))
    return false;
  int left = r->across.first[0], top = r->down.first[0];
  r->window = (fv_rect){left, top, end_of(&r->across, region.width - 1) - left,
                        end_of(&r->down, region.height - 1) - top};
  for (int oldest = 0, newest = 0; newest < region.height; newest++) {
    while (end_of(&r->down, oldest) <= r->down.first[newest]) oldest++;
    if (newest - oldest + 1 > r->open_limit) r->open_limit = newest - oldest + 1;
  }
  // The padding taps read past a row's end, so the last row has some slack after it.
  r->sums = calloc((size_t)r->open_limit * r->window.width + r->across.taps, sizeof(float4));
  r->batch = malloc((size_t)(r->window.height < BATCH_ROWS ? r->window.height : BATCH_ROWS) *
                    r->window.width * 4);
  return r->sums && r->batch;
}

fv_resampler *fv_resampler_new(fv_resampler_side across, fv_resampler_side down, fv_rect region,
                               uint32_t *output) {
  fv_resampler *r = calloc(1, sizeof *r);
  if (!r) return NULL;
  r->region = r->window = region;
  r->output = output;
  r->is_copy = across.source == across.whole && down.source == down.whole;
  if (r->is_copy || plan_filter(r, across, down)) return r;
  fv_resampler_free(r);
  return NULL;
}

static void free_axis(axis *axis) {
  free(axis->first);
  free(axis->count);
  free(axis->weights);
}

void fv_resampler_free(fv_resampler *r) {
  free_axis(&r->across);
  free_axis(&r->down);
  free(r->sums);
  free(r->batch);
  free(r);
}

fv_rect fv_resampler_window(const fv_resampler *r) { return r->window; }

// The loops below are compiled twice, for AVX2 and for any processor.
#define INLINED static inline __attribute__((always_inline))

INLINED void convert(const uint8_t *restrict row, fv_layout layout, size_t width,
                     uint32_t *restrict to) {
  if (layout == FV_LAYOUT_RGB) {
    for (size_t x = 0; x < width; x++)
      to[x] = 0xFF000000u | row[3 * x] << 16 | row[3 * x + 1] << 8 | row[3 * x + 2];
    return;
  }
  memcpy(to, row, width * 4);
  for (size_t x = 0; x < width; x++)
    to[x] = (to[x] & 0xFF00FF00u) | (to[x] >> 16 & 0xFF) | (to[x] & 0xFF) << 16;
  if (layout == FV_LAYOUT_RGBA) fv_premultiply(to, width);
}

INLINED void filter_across(const fv_resampler *r, const float4 *sums, uint32_t *restrict to) {
  const axis across = r->across;
  for (int x = 0, width = r->region.width, left = r->window.x; x < width; x++) {
    const float4 *from = sums + (across.first[x] - left);
    const float *weights = across.weights + (size_t)x * across.taps;
    // Every position runs the same number of taps, two to a vector, so no branch is mispredicted.
    float8 first = {0.5f, 0.5f, 0.5f, 0.5f}, second = {0};
#pragma clang loop vectorize(disable) unroll(disable)
    for (int k = 0; k < across.taps; k += 4) {
      float4 w = *(const float4 *)(weights + k);
      first += *(const float8 *)(from + k) * __builtin_shufflevector(w, w, 0, 0, 0, 0, 1, 1, 1, 1);
      second +=
          *(const float8 *)(from + k + 2) * __builtin_shufflevector(w, w, 2, 2, 2, 2, 3, 3, 3, 3);
    }
    first += second;
    int4 value = __builtin_convertvector(__builtin_shufflevector(first, first, 0, 1, 2, 3) +
                                             __builtin_shufflevector(first, first, 4, 5, 6, 7),
                                         int4);
    value = __builtin_elementwise_max(value, (int4){0, 0, 0, 0});
    value = __builtin_elementwise_min(value, (int4){255, 255, 255, 255});
    byte4 pixel = __builtin_convertvector(value, byte4);
    memcpy(to + x, &pixel, 4);
  }
}

/// Adds some rows that lie one after another to the sums, or else starts the sums with them.
INLINED void add_rows(const uint8_t *rows, const float *weights, int count, size_t samples,
                      bool is_first, float *restrict sums) {
  enum { AT_ONCE = 32 };  // As many as stay in registers.
  size_t i = 0;
  for (; i + AT_ONCE <= samples; i += AT_ONCE) {
    float8 parts[AT_ONCE / 8] = {0};
    if (!is_first) memcpy(parts, sums + i, sizeof parts);
#pragma clang loop vectorize(disable) unroll(disable)
    for (int k = 0; k < count; k++) {
      const byte8 *bytes = (const byte8 *)(rows + k * samples + i);
      for (int part = 0; part < AT_ONCE / 8; part++)
        parts[part] += weights[k] * __builtin_convertvector(bytes[part], float8);
    }
    memcpy(sums + i, parts, sizeof parts);
  }
  for (; i < samples; i++) {
    if (is_first) sums[i] = 0;
    for (int k = 0; k < count; k++) sums[i] += weights[k] * rows[k * samples + i];
  }
}

INLINED void push(fv_resampler *r, const uint8_t *restrict row, fv_layout layout) {
  size_t samples = (size_t)r->window.width * 4;
  int held = r->rows_pushed % BATCH_ROWS + 1;
  uint32_t *place = r->is_copy ? r->output + (size_t)r->rows_pushed * r->region.width
                               : r->batch + (size_t)(held - 1) * r->window.width;
  if (layout == FV_LAYOUT_NATIVE)
    memcpy(place, row, samples);
  else
    convert(row, layout, r->window.width, place);
  r->rows_pushed++;
  if (r->is_copy || (held < BATCH_ROWS && r->rows_pushed < r->window.height)) return;

  int end = r->window.y + r->rows_pushed, top = end - held;
  for (int y = r->rows_written; y < r->region.height && r->down.first[y] < end; y++) {
    int first = r->down.first[y], last = end_of(&r->down, y);
    int from = first > top ? first : top, to = last < end ? last : end;
    float *sums = r->sums + (y % r->open_limit) * samples;
    add_rows((const uint8_t *)r->batch + (from - top) * samples,
             r->down.weights + (size_t)y * r->down.taps + (from - first), to - from, samples,
             from == first, sums);
    if (to < last) continue;
    filter_across(r, (const float4 *)sums, r->output + (size_t)y * r->region.width);
    r->rows_written = y + 1;
  }
}

#ifdef __x86_64__
__attribute__((target("avx2,fma"))) static void push_avx2(fv_resampler *r, const uint8_t *row,
                                                          fv_layout layout) {
  push(r, row, layout);
}
#endif

void fv_resampler_push(fv_resampler *r, const uint8_t *row, fv_layout layout) {
  if (r->rows_pushed == r->window.height) return;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    push_avx2(r, row, layout);
    return;
  }
#endif
  push(r, row, layout);
}

void fv_resampler_push_all(fv_resampler *r, const uint8_t *source, size_t stride,
                           fv_layout layout) {
  source += (size_t)r->window.x * (layout == FV_LAYOUT_RGB ? 3 : 4);
  for (int y = r->window.y; y < r->window.y + r->window.height; y++)
    fv_resampler_push(r, source + y * stride, layout);
}
