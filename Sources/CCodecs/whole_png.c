#include "fv_whole.h"

#include <string.h>

#include "png_layout.h"

typedef struct {
  const uint8_t *next;
  size_t left;
} source;

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
  source *from = png_get_io_ptr(png);
  if (count > from->left) png_error(png, "truncated");
  memcpy(bytes, from->next, count);
  from->next += count;
  from->left -= count;
}

bool fv_png_decode(const uint8_t *bytes, size_t count, int width, int height, uint32_t *pixels) {
  source from = {bytes, count};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png ? png_create_info_struct(png) : NULL;
  if (!info || setjmp(png_jmpbuf(png))) {
    png_destroy_read_struct(&png, &info, NULL);
    return false;
  }
  png_set_read_fn(png, &from, read_bytes);
  png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
  png_read_info(png, info);
  expand_to_bgra(png);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  if (png_get_rowbytes(png, info) != (size_t)width * 4 ||
      png_get_image_height(png, info) != (png_uint_32)height)
    png_error(png, "another size");
  for (int pass = 0; pass < passes; pass++)
    for (int y = 0; y < height; y++) png_read_row(png, (png_bytep)(pixels + (size_t)y * width), NULL);
  png_destroy_read_struct(&png, &info, NULL);
  fv_premultiply(pixels, (size_t)width * height);
  return true;
}
