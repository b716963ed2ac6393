#include "fv_jpeg.h"
#include "fv_miniature.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

typedef enum { OPAQUE, WITH_ALPHA, MINIATURE } variety;

typedef struct {
  struct jpeg_compress_struct jpeg;  // First, so that callbacks can find the rest.
  struct jpeg_error_mgr errors;
  struct jpeg_destination_mgr destination;
  jmp_buf escape;
} encoder;

static void on_error(j_common_ptr jpeg) { longjmp(((encoder *)jpeg)->escape, 1); }
static boolean on_full(j_compress_ptr jpeg) { longjmp(((encoder *)jpeg)->escape, 1); }
static void do_nothing(j_compress_ptr jpeg) { (void)jpeg; }

static size_t encode(const uint32_t *pixels, int width, int height, variety kind, int quality,
                     uint8_t *output, size_t capacity) {
  encoder e = {.destination = {output, capacity, do_nothing, on_full, do_nothing}};
  j_compress_ptr jpeg = &e.jpeg;
  jpeg->err = jpeg_std_error(&e.errors);
  e.errors.error_exit = on_error;
  if (setjmp(e.escape) != 0) {
    jpeg_destroy_compress(jpeg);
    return 0;
  }
  jpeg_create_compress(jpeg);
  jpeg->dest = &e.destination;
  jpeg->image_width = width;
  jpeg->image_height = height;
  jpeg->input_components = 4;
  jpeg->in_color_space = kind == WITH_ALPHA ? JCS_CMYK : JCS_EXT_BGRA;
  jpeg_set_defaults(jpeg);
  jpeg_set_quality(jpeg, quality, TRUE);
  if (kind == MINIATURE) {
    jpeg->write_JFIF_header = FALSE;
    for (int i = 0; i < 2; i++)
      jpeg->dc_huff_tbl_ptrs[i]->sent_table = jpeg->ac_huff_tbl_ptrs[i]->sent_table = TRUE;
  } else {
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
  }
  jpeg_start_compress(jpeg, kind != MINIATURE);
  for (int y = 0; y < height; y++) {
    JSAMPROW row = (JSAMPROW)(pixels + (size_t)y * width);
    jpeg_write_scanlines(jpeg, &row, 1);
  }
  jpeg_finish_compress(jpeg);
  jpeg_destroy_compress(jpeg);
  return capacity - e.destination.free_in_buffer;
}

size_t fv_jpeg_encode(const uint32_t *pixels, int width, int height, bool keeps_alpha, int quality,
                      uint8_t *output, size_t capacity) {
  return encode(pixels, width, height, keeps_alpha ? WITH_ALPHA : OPAQUE, quality, output, capacity);
}

size_t fv_miniature_encode(const uint32_t *pixels, int side, int quality, uint8_t *output,
                           size_t capacity) {
  return encode(pixels, side, side, MINIATURE, quality, output, capacity);
}
