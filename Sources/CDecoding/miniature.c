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
