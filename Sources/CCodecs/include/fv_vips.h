// PNG, TIFF and JPEG XL, read from top to bottom by libvips.
#pragma once

#include <CImaging.h>

typedef struct fv_vips fv_vips;

/// The pointers live as long as the stream.
typedef struct {
  int width, height;  // As stored.
  int orientation;
  bool has_alpha;
  /// True when the decoder holds the whole picture in memory.
  bool is_buffered;
  /// True when the rows come in sRGB, whatever the profile.
  bool is_converted;
  const uint8_t *profile;
  size_t profile_length;
} fv_vips_header;

/// Starts libvips, with only the loaders that are needed. Call it once.
bool fv_vips_start(void);

/// Opens a file's first picture with the loader of that name. Returns NULL on failure.
fv_vips *fv_vips_open(int descriptor, const char *loader, fv_vips_header *header);
void fv_vips_close(fv_vips *stream);

/// Feeds the resampler its window, which uses the stream up.
bool fv_vips_feed(fv_vips *stream, fv_resampler *resampler);

/// True when the last failure was for want of data.
bool fv_vips_ran_out(void);
