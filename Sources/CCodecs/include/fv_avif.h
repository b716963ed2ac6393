// AVIF stills and sequences, read by libavif.
#pragma once

#include <CImaging.h>

typedef struct fv_avif fv_avif;

typedef enum { FV_AVIF_OK, FV_AVIF_INCOMPLETE, FV_AVIF_DAMAGED } fv_avif_status;

typedef struct {
  int width, height;  // After the crop, before the orientation.
  int orientation;    // The container's turn and mirror, as an EXIF value.
  bool has_alpha;
  int frame_count;
  /// True when the pixels are fed as sRGB, whatever the colour below.
  bool is_converted;
  /// Lives as long as the decoder.
  const uint8_t *profile;
  size_t profile_length;
  int primaries, transfer;
} fv_avif_header;

/// Reads the container, and no pixels. On success the caller must close `*avif`.
fv_avif_status fv_avif_open(int descriptor, size_t byte_count, fv_avif **avif,
                            fv_avif_header *header);
void fv_avif_close(fv_avif *avif);

double fv_avif_frame_seconds(const fv_avif *avif, int frame);

/// Feeds the resampler from a frame. The same frame again, or the next, needs no seeking.
fv_avif_status fv_avif_feed(fv_avif *avif, int frame, fv_resampler *resampler);
