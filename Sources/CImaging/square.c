#include "fv_pixels.h"

// Red and blue are weighted side by side in one word.
static const uint32_t red_blue = 0xFF00FF, green = 0xFF00, opaque = 0xFF000000;

// `weight` is the second pixel's, out of 256.
static uint32_t blend(uint32_t first, uint32_t second, uint32_t weight) {
  uint32_t outer = (first & red_blue) * (256 - weight) + (second & red_blue) * weight;
  uint32_t inner = (first & green) * (256 - weight) + (second & green) * weight;
  return ((outer + 0x800080) >> 8 & red_blue) | ((inner + 0x8000) >> 8 & green);
}

// Where the middle of a pixel falls in the square, in 256ths of the square's pixels.
static int position(int pixel, int length, int side) {
  int place = (2 * pixel + 1) * side * 128 / length - 128;
  return place < 0 ? 0 : place > (side - 1) * 256 ? (side - 1) * 256 : place;
}

static void interpolate(const uint32_t *square, int side, uint32_t *corner, int width, int height,
                        int stride) {
  for (int x = 0; x < width; x++) {
    int across = position(x, width, side), next = (across & 255) != 0;
    for (int y = 0; y < height; y++) {
      int down = position(y, height, side);
      const uint32_t *upper = square + (down >> 8) * side + (across >> 8);
      const uint32_t *lower = down & 255 ? upper + side : upper;
      corner[y * stride + x] =
          opaque | blend(blend(upper[0], upper[next], across & 255),
                         blend(lower[0], lower[next], across & 255), down & 255);
    }
  }
}

static void average(const uint32_t *square, int side, uint32_t *corner, int width, int height,
                    int stride) {
  for (int y = 0; y < height; y++) {
    int top = y * side / height, bottom = (y + 1) * side / height;
    for (int x = 0; x < width; x++) {
      int left = x * side / width, right = (x + 1) * side / width;
      uint32_t sums[3] = {0, 0, 0}, count = (uint32_t)((bottom - top) * (right - left));
      for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
          uint32_t pixel = square[row * side + column];
          sums[0] += pixel >> 16 & 255;
          sums[1] += pixel >> 8 & 255;
          sums[2] += pixel & 255;
        }
      }
      corner[y * stride + x] =
          opaque | sums[0] / count << 16 | sums[1] / count << 8 | sums[2] / count;
    }
  }
}

void fv_draw_square(const uint32_t *square, int side, uint32_t *corner, int width, int height,
                    int stride) {
  if (width <= 0 || height <= 0) return;
  bool shrinks = 2 * width <= side && 2 * height <= side;
  (shrinks ? average : interpolate)(square, side, corner, width, height, stride);
}
