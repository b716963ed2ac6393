// Starts libjpeg-turbo part of the way down a baseline JPEG. By itself it would decode every code
// above, which takes over twice as long as stepping over them.
#pragma once

#include <stdio.h>

#include <jpeglib.h>

#include "fv_jpeg.h"

typedef struct {
  /// The rows of output that are left out. With 0, there is no shortcut.
  int row_count;
  /// The scan is now these bytes, which the caller frees, and then the file from `offset`.
  uint8_t *lead;
  size_t lead_length, offset;
} fv_jpeg_shortcut;

/// `jpeg` has read the header, and the scan begins at `offset`. `window` is in the output's pixels.
fv_jpeg_shortcut fv_jpeg_find_shortcut(const struct jpeg_decompress_struct *jpeg, fv_jpeg_job job,
                                       size_t offset, fv_rect window);
