// JPEG XL stills and animations, read by libjxl.
#pragma once

#include <CImaging.h>

typedef struct fv_jxl fv_jxl;

typedef enum { FV_JXL_OK, FV_JXL_INCOMPLETE, FV_JXL_DAMAGED } fv_jxl_status;

/// The pointers live as long as the picture.
typedef struct {
  int width, height;  // As stored.
  int orientation;
  bool has_alpha;
  /// True when the pixels are inverted CMYK.
  bool is_inks;
  /// Of the pixels that are fed; none when they are sRGB.
  const uint8_t *profile;
  size_t profile_length;
  /// None for a still picture.
  const double *frame_seconds;
  int frame_count;
  /// 0 is for ever.
  uint32_t play_count;
} fv_jxl_header;

/// The bytes must outlive the picture, which is set only on success.
fv_jxl_status fv_jxl_open(const uint8_t *bytes, size_t count, fv_jxl **picture,
                          fv_jxl_header *header);
void fv_jxl_close(fv_jxl *picture);

/// Frames that are asked for in order are each decoded once.
fv_jxl_status fv_jxl_feed(fv_jxl *picture, int frame, fv_resampler *resampler);
