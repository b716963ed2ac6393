// Resizes a picture as its rows arrive, so that only a few of them are ever in memory.
#pragma once

#include "fv_pixels.h"

typedef struct fv_resampler fv_resampler;

typedef enum {
  /// Four bytes a pixel, resized as they are: premultiplied BGRA, or inks.
  FV_LAYOUT_NATIVE,
  FV_LAYOUT_RGB,
  /// Not premultiplied.
  FV_LAYOUT_RGBA,
  FV_LAYOUT_RGBA_PREMULTIPLIED,
} fv_layout;

/// One side of a resizing, in pixels.
typedef struct {
  int source, whole;
  /// How much of the source's last pixel lies past the picture, from 0 to under 1.
  double overhang;
} fv_resampler_side;

/// Prepares to fill `output` with `region` of a source that is resized to the whole size.
/// Returns NULL when there is no memory.
fv_resampler *fv_resampler_new(fv_resampler_side across, fv_resampler_side down, fv_rect region,
                               uint32_t *output);
void fv_resampler_free(fv_resampler *resampler);

/// The part of the source that the region depends on.
fv_rect fv_resampler_window(const fv_resampler *resampler);

/// Takes the window's next row. `row` points at the window's first column.
void fv_resampler_push(fv_resampler *resampler, const uint8_t *row, fv_layout layout);

/// Takes the whole window from a source that is in memory. `stride` is in bytes.
void fv_resampler_push_all(fv_resampler *resampler, const uint8_t *source, size_t stride,
                           fv_layout layout);
