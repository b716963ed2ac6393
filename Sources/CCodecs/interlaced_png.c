#include "fv_interlaced_png.h"

#include <stdlib.h>
#include <unistd.h>

#include "png_layout.h"

typedef struct {
  int descriptor;
  off_t offset;
  int width, height, divisor;
  fv_rect window;
  /// Four premultiplied sums for each pixel of the window. 16 x 16 x 255 just fits.
  uint16_t *sums;
  uint32_t *row;
} reading;

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
  reading *r = png_get_io_ptr(png);
  if (pread(r->descriptor, bytes, count, r->offset) != (ssize_t)count) png_error(png, "truncated");
  r->offset += count;
}

/// Each pass is a sparse grid over the whole picture, so every pixel is added exactly once.
static void add_pass(png_structp png, reading *r, int pass) {
  int columns = PNG_PASS_COLS(r->width, pass), rows = PNG_PASS_ROWS(r->height, pass);
  int step = PNG_PASS_COL_OFFSET(pass), start = PNG_PASS_START_COL(pass);
  int left = r->window.x * r->divisor, right = left + r->window.width * r->divisor;
  int first = (left - start + step - 1) / step, end = (right - start + step - 1) / step;
  if (end > columns) end = columns;
  for (int i = 0; columns > 0 && i < rows; i++) {
    png_read_row(png, (png_bytep)r->row, NULL);
    int y = PNG_ROW_FROM_PASS_ROW(i, pass) / r->divisor - r->window.y;
    if (y < 0 || y >= r->window.height || first >= end) continue;
    fv_premultiply(r->row + first, end - first);
    uint16_t *sums = r->sums + (size_t)y * r->window.width * 4;
    for (int k = first; k < end; k++) {
      uint16_t *sum = sums + (size_t)((start + k * step - left) / r->divisor) * 4;
      for (int c = 0; c < 4; c++) sum[c] += ((uint8_t *)(r->row + k))[c];
    }
  }
}

static bool add_passes(reading *r) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png ? png_create_info_struct(png) : NULL;
  if (!info || setjmp(png_jmpbuf(png))) {
    png_destroy_read_struct(&png, &info, NULL);
    return false;
  }
  png_set_read_fn(png, r, read_bytes);
  png_read_info(png, info);
  expand_to_bgra(png);
  png_read_update_info(png, info);
  if (png_get_rowbytes(png, info) != (size_t)r->width * 4) png_error(png, "changed");
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) add_pass(png, r, pass);
  png_destroy_read_struct(&png, &info, NULL);
  return true;
}

/// Source pixels along one side of a reduced one: fewer at the picture's edge.
static int span(int position, int divisor, int length) {
  int rest = length - position * divisor;
  return rest < divisor ? rest : divisor;
}

bool fv_interlaced_png_feed(int descriptor, int width, int height, int divisor,
                            fv_resampler *resampler) {
  fv_rect window = fv_resampler_window(resampler);
  reading r = {descriptor, 0, width, height, divisor, window,
               calloc((size_t)window.width * window.height, 4 * sizeof(uint16_t)),
               malloc((size_t)width * 4)};
  bool is_read = r.sums && r.row && add_passes(&r);
  for (int y = 0; is_read && y < window.height; y++) {
    const uint16_t *sums = r.sums + (size_t)y * window.width * 4;
    for (int i = 0; i < window.width * 4; i++) {
      int count = span(window.x + i / 4, divisor, width) * span(window.y + y, divisor, height);
      ((uint8_t *)r.row)[i] = (sums[i] + count / 2) / count;
    }
    fv_resampler_push(resampler, (uint8_t *)r.row, FV_LAYOUT_NATIVE);
  }
  free(r.sums);
  free(r.row);
  return is_read;
}
