// libjpeg-turbo's scanline interface, whose errors leave by longjmp and so can't cross Swift.
#pragma once

#include <CImaging.h>

typedef enum {
  FV_JPEG_OK,
  FV_JPEG_INCOMPLETE,
  FV_JPEG_DAMAGED,
  FV_JPEG_UNSUPPORTED,
  FV_JPEG_NO_MEMORY,
} fv_jpeg_status;

typedef struct {
  /// The JPEG is in memory when `bytes` is set, and otherwise is read from `descriptor`.
  const uint8_t *bytes;
  size_t byte_count;
  int descriptor;
  /// The size that the caller found in the header. A file that now says otherwise is refused.
  int width, height;
  /// The picture is decoded at this many eighths of its size, rounded up.
  int eighths;
} fv_jpeg_job;

/// Feeds the resampler its window: opaque BGRA, or the four stored channels of a CMYK picture.
fv_jpeg_status fv_jpeg_decode(fv_jpeg_job job, fv_resampler *resampler);

/// The same at one eighth, from the blocks' DC terms alone, which is over twice as quick. Halved
/// chroma stays halved. False, with nothing fed, for all but a plain baseline JPEG with no fault.
bool fv_jpeg_decode_averages(fv_jpeg_job job, fv_resampler *resampler);

/// Compresses a bitmap without chroma subsampling, and returns its length, or 0 on failure.
/// With `keeps_alpha`, the four channels are stored as they are, in the manner of CMYK.
size_t fv_jpeg_encode(const uint32_t *pixels, int width, int height, bool keeps_alpha, int quality,
                      uint8_t *output, size_t capacity);
