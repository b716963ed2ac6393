// PNG, WebP, TIFF and JPEG XL, read from top to bottom by libvips.
#pragma once

#include <CImaging.h>

typedef struct fv_vips fv_vips;

/// The pointers live as long as the stream.
typedef struct {
  int width, height;  // Of one frame, as stored.
  int orientation;
  bool has_alpha;
  /// True when the decoder holds the whole picture in memory.
  bool is_buffered;
  /// True when the rows come in sRGB, whatever the profile.
  bool is_converted;
  const uint8_t *profile;
  size_t profile_length;
  /// Milliseconds for each frame of the file; none for a format without frames.
  const int *delays;
  int delay_count;
  /// 0 is for ever.
  int play_count;
} fv_vips_header;

/// Starts libvips, with only the loaders that are needed. Call it once.
bool fv_vips_start(void);

/// Opens a stream of `frame_count` frames, one below the other, with the loader of that name.
/// Returns NULL on failure.
fv_vips *fv_vips_open(int descriptor, const char *loader, int first_frame, int frame_count,
                      fv_vips_header *header);
void fv_vips_close(fv_vips *stream);

/// Feeds the resampler its window from the frame that starts at row `top`. It only goes forwards.
bool fv_vips_feed(fv_vips *stream, int top, fv_resampler *resampler);

/// True when the last failure was for want of data.
bool fv_vips_ran_out(void);
