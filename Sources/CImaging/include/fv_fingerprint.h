#pragma once

#include <stdint.h>

/// A hash of a file from `start` to about `end`, at the speed of reading it from the page cache.
uint64_t fv_fingerprint(int descriptor, long start, long end);
