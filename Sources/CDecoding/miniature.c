#include "fv_miniature.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

typedef struct {
  struct jpeg_error_mgr manager;  // First, so that callbacks can find the rest.
  jmp_buf escape;
} errors;

static void leave(j_common_ptr jpeg) { longjmp(((errors *)jpeg->err)->escape, 1); }

/// These JPEGs are the program's own, so a warning means damage.
static void leave_on_warning(j_common_ptr jpeg, int level) {
  if (level < 0) leave(jpeg);
}

static struct jpeg_error_mgr *prepare(errors *e) {
  jpeg_std_error(&e->manager);
  e->manager.error_exit = leave;
  e->manager.emit_message = leave_on_warning;
  return &e->manager;
}

static boolean leave_when_full(j_compress_ptr jpeg) {
  leave((j_common_ptr)jpeg);
  return FALSE;
}

static void keep_buffer(j_compress_ptr jpeg) { (void)jpeg; }

size_t fv_miniature_encode(const uint32_t *pixels, int side, int quality, uint8_t *output,
                           size_t capacity) {
  errors e;
  struct jpeg_destination_mgr target = {output, capacity, keep_buffer, leave_when_full, keep_buffer};
  struct jpeg_compress_struct jpeg = {.err = prepare(&e)};
  volatile size_t length = 0;
  if (setjmp(e.escape) == 0) {
    jpeg_create_compress(&jpeg);
    jpeg.dest = &target;
    jpeg.image_width = jpeg.image_height = side;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_BGRA;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);
    jpeg.write_JFIF_header = FALSE;
    for (int i = 0; i < 2; i++)
      jpeg.dc_huff_tbl_ptrs[i]->sent_table = jpeg.ac_huff_tbl_ptrs[i]->sent_table = TRUE;
    jpeg_start_compress(&jpeg, FALSE);
    while (jpeg.next_scanline < jpeg.image_height)
      jpeg_write_scanlines(&jpeg, &(JSAMPROW){(JSAMPROW)(pixels + jpeg.next_scanline * side)}, 1);
    jpeg_finish_compress(&jpeg);
    length = capacity - target.free_in_buffer;
  }
  jpeg_destroy_compress(&jpeg);
  return length;
}

bool fv_miniature_decode(const uint8_t *bytes, size_t count, int stored_side, int side,
                         uint32_t *pixels) {
  errors e;
  struct jpeg_decompress_struct jpeg = {.err = prepare(&e)};
  volatile bool is_whole = false;
  if (setjmp(e.escape) == 0) {
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, bytes, count);
    jpeg_read_header(&jpeg, TRUE);
    jpeg.out_color_space = JCS_EXT_BGRA;
    jpeg.scale_num = side;
    jpeg.scale_denom = stored_side;
    jpeg_calc_output_dimensions(&jpeg);
    if (jpeg.progressive_mode || (int)jpeg.output_width != side || (int)jpeg.output_height != side)
      leave((j_common_ptr)&jpeg);
    jpeg_start_decompress(&jpeg);
    while (jpeg.output_scanline < jpeg.output_height)
      jpeg_read_scanlines(&jpeg, &(JSAMPROW){(JSAMPROW)(pixels + jpeg.output_scanline * side)}, 1);
    jpeg_finish_decompress(&jpeg);
    is_whole = true;
  }
  jpeg_destroy_decompress(&jpeg);
  return is_whole;
}
