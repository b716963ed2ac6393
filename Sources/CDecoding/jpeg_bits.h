// The entropy-coded bits of a JPEG's scan, without the zeros that are stuffed after each 0xFF.
#pragma once

#include "fv_jpeg.h"

enum {
  /// The most that one MCU can take: ten blocks of 64 codes, each of 16 bits and 15 more.
  FV_MCU_BYTES = 10 * 64 * 4,
  FV_BITS_CHUNK = 1 << 16,
};

typedef struct {
  fv_jpeg_job job;
  /// In the file, of the first byte that hasn't been taken.
  size_t offset;
  /// In `bytes`: how many are the scan's, and the next bit to read.
  size_t count, position;
  /// Whether a marker, or else the file's end, has been met.
  bool has_marker, has_ended;
  /// Whether there has been a restart marker. Those stay among the bytes.
  bool has_restart;
  /// An MCU that begins within `count` stays within this, with room for loads of a whole word.
  uint8_t bytes[FV_BITS_CHUNK + 2 * FV_MCU_BYTES + 32];
  uint8_t stuffed[FV_BITS_CHUNK];
} fv_jpeg_bits;

/// Drops what has been read, and takes more of the file.
void fv_jpeg_bits_fill(fv_jpeg_bits *bits);

/// Makes it safe to read one MCU. False once more has been read than the scan has.
static inline bool fv_jpeg_bits_prepare(fv_jpeg_bits *bits) {
  while (!bits->has_ended && bits->position / 8 + FV_MCU_BYTES + 8 > bits->count)
    fv_jpeg_bits_fill(bits);
  return bits->position <= 8 * bits->count;
}

/// In place of reading: sets `offset` to just after that many restart markers. False unless they are
/// all there, in their order.
bool fv_jpeg_bits_pass_restarts(fv_jpeg_bits *bits, unsigned count);

/// Steps over the restart marker that must come next. They are numbered from 0.
bool fv_jpeg_bits_restart(fv_jpeg_bits *bits, unsigned number);
