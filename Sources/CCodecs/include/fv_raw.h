// LibRaw, whose structures are too large for Swift to import. Each call opens the file afresh,
// which takes a few milliseconds, so nothing is held in between.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { FV_RAW_OK, FV_RAW_UNSUPPORTED, FV_RAW_INCOMPLETE, FV_RAW_DAMAGED } fv_raw_status;

/// Rows of 8-bit RGB, or with no size a JPEG. `free` frees the bytes.
typedef struct {
  uint8_t *bytes;
  size_t byte_count;
  int width, height;
} fv_raw_picture;

typedef struct {
  /// Of the developed picture, as it is stored.
  int width, height;
  /// As in EXIF.
  int orientation;
  /// Of the preview.
  bool is_adobe_rgb;
  /// It has no bytes if LibRaw finds none.
  fv_raw_picture preview;
} fv_raw_header;

fv_raw_status fv_raw_read_header(const uint8_t *file, size_t byte_count, fv_raw_header *header);

/// Into sRGB with the camera's white balance, as it is stored. Half the size takes an eighth of the
/// time.
fv_raw_status fv_raw_develop(const uint8_t *file, size_t byte_count, bool halves,
                             fv_raw_picture *picture);
