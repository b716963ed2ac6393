// WebP, read by libwebp. Through libvips, an animation keeps every frame that it has played.
#pragma once

#include <CImaging.h>

typedef struct fv_webp fv_webp;

/// The pointers live as long as the decoder.
typedef struct {
  int width, height;
  int frame_count;
  /// 0 is for ever.
  int play_count;
  /// True when frames are composed on a canvas, which can't be decoded at a reduced size.
  bool is_animation;
  const uint8_t *profile, *exif;
  size_t profile_length, exif_length;
} fv_webp_header;

/// Reads the container, and no pixels. NULL on failure.
fv_webp *fv_webp_open(int descriptor, size_t byte_count, fv_webp_header *header);
void fv_webp_close(fv_webp *webp);

/// Writes the milliseconds of each frame.
void fv_webp_delays(const fv_webp *webp, int *delays, int count);

/// Decodes only the resampler's window of a still, at 1 / `divisor` (a power of two, rounded up).
bool fv_webp_feed_still(const fv_webp *webp, int divisor, fv_resampler *resampler);

/// Feeds the resampler from a frame. An earlier frame than the last starts the animation again.
bool fv_webp_feed_frame(fv_webp *webp, int frame, fv_resampler *resampler);
