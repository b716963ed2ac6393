#include "fv_swatch.h"

enum { SWATCH_SIDE = 8 };

void fv_swatch_encode(const uint32_t *pixels, int side, uint8_t *swatch) {
  int step = side / SWATCH_SIDE, full = 255 * step * step;
  for (int i = 0; i < SWATCH_SIDE * SWATCH_SIDE; i++) {
    const uint32_t *block = pixels + (i / SWATCH_SIDE * side + i % SWATCH_SIDE) * step;
    int red = 0, green = 0, blue = 0;
    for (int y = 0; y < step; y++)
      for (int x = 0; x < step; x++) {
        uint32_t pixel = block[y * side + x];
        red += pixel >> 16 & 0xFF, green += pixel >> 8 & 0xFF, blue += pixel & 0xFF;
      }
    int packed = (red * 31 + full / 2) / full << 11 | (green * 63 + full / 2) / full << 5 |
                 (blue * 31 + full / 2) / full;
    swatch[2 * i] = packed & 0xFF;
    swatch[2 * i + 1] = packed >> 8;
  }
}

void fv_swatch_decode(const uint8_t *restrict swatch, uint32_t *restrict pixels) {
  for (int i = 0; i < SWATCH_SIDE * SWATCH_SIDE; i++) {
    uint32_t packed = swatch[2 * i] | swatch[2 * i + 1] << 8;
    uint32_t red = packed >> 11, green = packed >> 5 & 63, blue = packed & 31;
    pixels[i] = 0xFF000000u | (red << 3 | red >> 2) << 16 | (green << 2 | green >> 4) << 8 |
                (blue << 3 | blue >> 2);
  }
}
