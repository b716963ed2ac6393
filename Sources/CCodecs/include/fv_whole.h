// Decoders that turn bytes in memory into a whole picture of premultiplied BGRA. The picture must
// have the size that the caller found in its header. They return false on failure.
#pragma once

#include <CImaging.h>

/// Colour chunks and checksums are ignored.
bool fv_png_decode(const uint8_t *bytes, size_t count, int width, int height, uint32_t *pixels);
bool fv_qoi_decode(const uint8_t *bytes, size_t count, int width, int height, uint32_t *pixels);
