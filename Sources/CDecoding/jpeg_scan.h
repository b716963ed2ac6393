// Runs through a plain baseline JPEG, and keeps only each block's DC term.
#pragma once

#include "jpeg_bits.h"
#include "jpeg_codes.h"

/// One component, with a byte for each block.
typedef struct {
  const fv_codes *dc, *ac;
  /// Blocks in an MCU, and of the picture.
  int across, down, width, height;
  int quantiser;
  size_t stride;
  uint8_t *averages;
} fv_scan_plane;

typedef struct {
  int plane_count, mcu_columns, mcu_rows;
  unsigned restart_interval;
  fv_scan_plane planes[3];
  /// The DC term of each one's last block.
  int16_t levels[3];
  fv_codes dc[NUM_HUFF_TBLS], ac[NUM_HUFF_TBLS];
  fv_jpeg_bits bits;
} fv_scan;

static inline int fv_clamp(int value, int last) {
  return value < 0 ? 0 : value > last ? last : value;
}

/// `jpeg` has read the header, and the scan begins at `offset`. NULL for any other kind of JPEG.
fv_scan *fv_scan_new(const struct jpeg_decompress_struct *jpeg, fv_jpeg_job job, size_t offset);
void fv_scan_free(fv_scan *s);

/// Reads the first rows of MCUs. False on any fault.
bool fv_scan_read(fv_scan *s, int row_count);
