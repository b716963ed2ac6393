#include "fv_whole.h"

#include <limits.h>

#define QOI_IMPLEMENTATION
#define QOI_NO_STDIO
#include <qoi.h>

bool fv_qoi_decode(const uint8_t *bytes, size_t count, int width, int height, uint32_t *pixels) {
  qoi_desc header;
  uint8_t *rgba = count <= INT_MAX ? qoi_decode(bytes, count, &header, 4) : NULL;
  bool is_read = rgba && (int)header.width == width && (int)header.height == height;
  size_t pixel_count = is_read ? (size_t)width * height : 0;
  for (size_t i = 0; i < pixel_count; i++) {
    const uint8_t *from = rgba + 4 * i;
    uint32_t alpha = header.channels == 4 ? from[3] : 255;
    pixels[i] = alpha << 24 | from[0] << 16 | from[1] << 8 | from[2];
  }
  fv_premultiply(pixels, pixel_count);
  free(rgba);
  return is_read;
}
