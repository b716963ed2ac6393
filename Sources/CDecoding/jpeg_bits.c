#include "jpeg_bits.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_RESTART = 0xD0, RESTART_COUNT = 8 };

static size_t read_chunk(fv_jpeg_bits *bits, const uint8_t **chunk) {
  if (bits->job.bytes) {
    size_t left = bits->offset < bits->job.byte_count ? bits->job.byte_count - bits->offset : 0;
    *chunk = bits->job.bytes + bits->job.byte_count - left;
    return left < FV_BITS_CHUNK ? left : FV_BITS_CHUNK;
  }
  ssize_t count;
  do count = pread(bits->job.descriptor, bits->stuffed, FV_BITS_CHUNK, bits->offset);
  while (count < 0 && errno == EINTR);
  *chunk = bits->stuffed;
  return count > 0 ? count : 0;
}

void fv_jpeg_bits_fill(fv_jpeg_bits *bits) {
  size_t done = bits->position / 8;
  bits->count -= done;
  bits->position %= 8;
  memmove(bits->bytes, bits->bytes + done, bits->count);

  const uint8_t *chunk;
  size_t length = read_chunk(bits, &chunk);
  bits->has_ended = length < 2;
  // The last byte waits for the next chunk, in case it begins a pair.
  size_t taken = 0;
  while (!bits->has_ended && taken + 1 < length) {
    const uint8_t *found = memchr(chunk + taken, 0xFF, length - 1 - taken);
    size_t plain = (found ? (size_t)(found - chunk) : length - 1) - taken;
    memcpy(bits->bytes + bits->count, chunk + taken, plain);
    bits->count += plain;
    taken += plain;
    if (!found) break;
    uint8_t code = found[1];
    bool is_restart = code >= FIRST_RESTART && code < FIRST_RESTART + RESTART_COUNT;
    if (code == 0 || is_restart) bits->bytes[bits->count++] = 0xFF;
    if (is_restart) bits->bytes[bits->count++] = code;
    bits->has_restart |= is_restart;
    // Any number of 0xFF may come before a marker.
    taken += code == 0xFF ? 1 : 2;
    bits->has_ended = bits->has_marker = code != 0 && code != 0xFF && !is_restart;
  }
  bits->offset += taken;
}

bool fv_jpeg_bits_restart(fv_jpeg_bits *bits, unsigned number) {
  if (!fv_jpeg_bits_prepare(bits)) return false;
  size_t place = (bits->position + 7) / 8;
  bits->position = 8 * (place + 2);
  return bits->bytes[place] == 0xFF &&
         bits->bytes[place + 1] == FIRST_RESTART + number % RESTART_COUNT;
}

bool fv_jpeg_bits_pass_restarts(fv_jpeg_bits *bits, unsigned count) {
  for (unsigned passed = 0; passed < count;) {
    const uint8_t *chunk;
    size_t length = read_chunk(bits, &chunk), taken = 0;
    if (length < 2) return false;
    while (passed < count && taken + 1 < length) {
      const uint8_t *found = memchr(chunk + taken, 0xFF, length - 1 - taken);
      taken = found ? (size_t)(found - chunk) + 1 : length - 1;
      if (!found || found[1] == 0 || found[1] == 0xFF) continue;
      if (found[1] != FIRST_RESTART + passed++ % RESTART_COUNT) return false;
      taken++;
    }
    bits->offset += taken;
  }
  return true;
}
