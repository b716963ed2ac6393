#include "CPlayer.h"
#include "vectors.h"

/// Adds up some rows. The last column is repeated as far as `padded`.
INLINE void sum_rows(const AVFrame *frame, int plane, bool is_deep, int top, int height, int side,
                     int width, int padded, uint16_t *restrict sums) {
  memset(sums, 0, width * sizeof *sums);
  for (int y = top; y < top + side; y++) {
    const uint8_t *row =
        frame->data[plane] + (ptrdiff_t)FFMIN(y, height - 1) * frame->linesize[plane];
    if (is_deep) {
      for (int x = 0; x < width; x++) sums[x] += ((const uint16_t *)row)[x] & 1023;
    } else {
      for (int x = 0; x < width; x++) sums[x] += row[x];
    }
  }
  for (int x = width; x < padded; x++) sums[x] = sums[width - 1];
}

/// `side` must be a constant, for the loop to be vectorised.
INLINE void average_across(const uint16_t *sums, int side, int shift, uint8_t *restrict out,
                           int count) {
  for (int x = 0; x < count; x++) {
    uint32_t total = 1 << shift >> 1;
    for (int step = 0; step < side; step++) total += sums[x * side + step];
    out[x] = FFMIN(total >> shift, 255);
  }
}

INLINE bool shrink(const AVFrame *frame, int plane, int width, int height, int side,
                   AVFrame *shrunk) {
  bool is_deep = av_pix_fmt_desc_get(frame->format)->comp[0].depth > 8;
  int count = (width + side - 1) / side, shift = 2 * av_log2(side) + (is_deep ? 2 : 0);
  uint16_t *sums = malloc((size_t)count * side * sizeof *sums);
  if (!sums) return false;
  for (int top = 0; top < height; top += side) {
    sum_rows(frame, plane, is_deep, top, height, side, width, count * side, sums);
    uint8_t *out = shrunk->data[plane] + (ptrdiff_t)(top / side) * shrunk->linesize[plane];
    switch (side) {
      case 1: average_across(sums, 1, shift, out, count); break;
      case 2: average_across(sums, 2, shift, out, count); break;
      case 4: average_across(sums, 4, shift, out, count); break;
      case 8: average_across(sums, 8, shift, out, count); break;
      default: average_across(sums, 16, shift, out, count); break;
    }
  }
  free(sums);
  return true;
}

VECTORISED static bool shrink_quickly(const AVFrame *frame, int plane, int width, int height,
                                      int side, AVFrame *shrunk) {
  return shrink(frame, plane, width, height, side, shrunk);
}

bool fv_shrink_plane(const AVFrame *frame, int plane, int width, int height, int side,
                     AVFrame *shrunk) {
  if (HAS_VECTORS) return shrink_quickly(frame, plane, width, height, side, shrunk);
  return shrink(frame, plane, width, height, side, shrunk);
}
