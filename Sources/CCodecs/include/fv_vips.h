// PNG and TIFF, read from top to bottom by libvips.
#pragma once

#include <CImaging.h>

typedef struct fv_vips fv_vips;

/// What the file says of its samples, and libvips doesn't heed.
typedef struct {
  /// The channels beyond the colours, or 0 to guess. Which of them is alpha, or -1.
  int extra_count, alpha_index;
  /// H.273 code points, which count for more than a profile. 0 for none.
  int primaries, transfer;
} fv_vips_hints;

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
fv_vips *fv_vips_open(int descriptor, const char *loader, fv_vips_hints hints,
                      fv_vips_header *header);
void fv_vips_close(fv_vips *stream);

/// Feeds the resampler its window, which uses the stream up.
bool fv_vips_feed(fv_vips *stream, fv_resampler *resampler);

/// True when the last failure was for want of data.
bool fv_vips_ran_out(void);
