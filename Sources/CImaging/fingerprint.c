#include "fv_fingerprint.h"

#include <unistd.h>

// Compiled in, so that there is no library to load.
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t fv_fingerprint(int descriptor, long start, long end) {
  uint8_t chunk[1 << 16];
  uint64_t hash = 0;
  ssize_t count;
  for (off_t at = start; at < end && (count = pread(descriptor, chunk, sizeof chunk, at)) > 0;
       at += count)
    hash = XXH3_64bits_withSeed(chunk, count, hash);
  return hash;
}
