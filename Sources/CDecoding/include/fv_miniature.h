// Tiny square JPEGs, which leave out the standard Huffman tables: those would be half of each.
#pragma once

#include <CImaging.h>

/// Compresses a square of opaque pixels, and returns its length, or 0 on failure.
size_t fv_miniature_encode(const uint32_t *pixels, int side, int quality, uint8_t *output,
                           size_t capacity);

/// Fills a square with a miniature of `stored_side`, which is 1, 2, 4 or 8 times `side`.
/// False for bytes that are damaged, cut short or of another size.
bool fv_miniature_decode(const uint8_t *bytes, size_t count, int stored_side, int side,
                         uint32_t *pixels);
