#pragma once

#include <stdint.h>

/// A hash of a whole file, at about the speed of reading it from the page cache.
uint64_t fv_fingerprint(int descriptor);
