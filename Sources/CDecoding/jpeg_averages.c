#include "jpeg_averages.h"

#include <stdlib.h>

#include "jpeg_scan.h"

/// Row `y` of a chroma plane at luma's size, in sixteenths from grey. A halved side is weighted 3
/// to 1 between its two nearest samples.
static void spread_chroma(const fv_scan_plane *luma, const fv_scan_plane *chroma, int y,
                          int16_t *restrict out) {
  int nearer = y / luma->down;
  int farther = luma->down == 1 ? y : fv_clamp(nearer + (y % 2 ? 1 : -1), chroma->height - 1);
  const uint8_t *first = chroma->averages + nearer * chroma->stride;
  const uint8_t *second = chroma->averages + farther * chroma->stride;
#define COLUMN(x) (3 * first[x] + second[x] - 4 * 128)
  size_t last = chroma->width - 1;
  if (luma->across == 1) {
    for (size_t x = 0; x <= last; x++) out[x] = 4 * COLUMN(x);
    return;
  }
  out[0] = 4 * COLUMN(0);
  for (size_t x = 0; x < last; x++) {
    out[2 * x + 1] = 3 * COLUMN(x) + COLUMN(x + 1);
    out[2 * x + 2] = COLUMN(x) + 3 * COLUMN(x + 1);
  }
  out[2 * last + 1] = 4 * COLUMN(last);
#undef COLUMN
}

/// JFIF's matrix, with 12 bits after the point, and 4 more in the chroma.
static void convert(const uint8_t *luma, const int16_t *cb, const int16_t *cr,
                    uint32_t *restrict out, int count) {
  for (int x = 0; x < count; x++) {
    int light = (luma[x] << 16) + (1 << 15);
    out[x] = 0xFF000000 | fv_clamp((light + 5743 * cr[x]) >> 16, 255) << 16 |
             fv_clamp((light - 1410 * cb[x] - 2925 * cr[x]) >> 16, 255) << 8 |
             fv_clamp((light + 7258 * cb[x]) >> 16, 255);
  }
}

static bool push_rows(const fv_scan *s, fv_resampler *resampler) {
  const fv_scan_plane *luma = &s->planes[0];
  fv_rect window = fv_resampler_window(resampler);
  if (window.x + window.width > luma->width || window.y + window.height > luma->height) return false;
  uint32_t *row = calloc(luma->stride, sizeof *row + 2 * sizeof(int16_t));
  if (!row) return false;
  int16_t *cb = (int16_t *)(row + luma->stride), *cr = cb + luma->stride;
  for (int y = window.y; y < window.y + window.height; y++) {
    if (s->plane_count == 3) {
      spread_chroma(luma, &s->planes[1], y, cb);
      spread_chroma(luma, &s->planes[2], y, cr);
    }
    convert(luma->averages + y * luma->stride, cb, cr, row, luma->width);
    fv_resampler_push(resampler, (const uint8_t *)(row + window.x), FV_LAYOUT_NATIVE);
  }
  free(row);
  return true;
}

bool fv_jpeg_push_averages(const struct jpeg_decompress_struct *jpeg, fv_jpeg_job job,
                           size_t offset, fv_resampler *resampler) {
  fv_scan *s = fv_scan_new(jpeg, job, offset);
  if (!s) return false;
  // Without a marker close behind, the file may be cut short or unfilled.
  bool is_done = fv_scan_read(s, s->mcu_rows) && s->bits.has_marker && push_rows(s, resampler);
  fv_scan_free(s);
  return is_done;
}
