#include "fv_blur.h"

#include <stdlib.h>

/// Averages along each row, and writes it as a column, so that two calls blur both ways.
static void blur_rows(const float *from, int width, int height, int radius, float *to) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      float sum = 0;
      for (int near = x - radius; near <= x + radius; near++)
        sum += from[y * width + (near < 0 ? 0 : near < width ? near : width - 1)];
      to[x * height + y] = sum / (float)(2 * radius + 1);
    }
}

bool fv_blur(const uint32_t *source, int width, int height, int radius, float brightness,
             uint32_t *blurred) {
  size_t count = (size_t)width * height;
  float *plane = calloc(count, 2 * sizeof *plane);
  if (!plane) return false;
  for (size_t place = 0; place < count; place++) blurred[place] = 0xFF000000;
  for (int shift = 0; shift < 24; shift += 8) {
    for (size_t place = 0; place < count; place++) plane[place] = (float)(source[place] >> shift & 0xFF);
    for (int pass = 0; pass < 3; pass++) {
      blur_rows(plane, width, height, radius, plane + count);
      blur_rows(plane + count, height, width, radius, plane);
    }
    for (size_t place = 0; place < count; place++)
      blurred[place] |= (uint32_t)(plane[place] * brightness + 0.5f) << shift;
  }
  free(plane);
  return true;
}
