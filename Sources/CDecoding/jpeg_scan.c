#include "jpeg_scan.h"

#include <stdlib.h>

/// The averages are held whole, so that a fault can still be left to libjpeg-turbo: 12 MB at most.
static const uint64_t MOST_PIXELS = 1 << 28;

/// One interleaved scan of grey, or of YCbCr whose chroma is whole or halved each way.
static bool is_plain(const struct jpeg_decompress_struct *jpeg) {
  int count = jpeg->num_components;
  if (jpeg->progressive_mode || jpeg->arith_code || jpeg->data_precision != 8 ||
      jpeg->comps_in_scan != count || jpeg->Ss != 0 || jpeg->Se != 63 ||
      jpeg->jpeg_color_space != (count == 1 ? JCS_GRAYSCALE : JCS_YCbCr) ||
      (uint64_t)jpeg->image_width * jpeg->image_height > MOST_PIXELS)
    return false;
  for (int i = 0; i < count; i++) {
    const jpeg_component_info *part = &jpeg->comp_info[i];
    int most = i == 0 ? 2 : 1;
    if (jpeg->cur_comp_info[i] != part || part->h_samp_factor > most || part->v_samp_factor > most ||
        part->quant_tbl_no >= NUM_QUANT_TBLS || !jpeg->quant_tbl_ptrs[part->quant_tbl_no] ||
        part->dc_tbl_no >= NUM_HUFF_TBLS || part->ac_tbl_no >= NUM_HUFF_TBLS)
      return false;
  }
  return true;
}

static bool prepare(fv_scan *s, const struct jpeg_decompress_struct *jpeg) {
  s->plane_count = jpeg->num_components;
  s->restart_interval = jpeg->restart_interval;
  for (int i = 0; i < s->plane_count; i++) {
    const jpeg_component_info *part = &jpeg->comp_info[i];
    fv_scan_plane *p = &s->planes[i];
    // A scan of one component has an MCU of one block, whatever its sampling.
    *p = (fv_scan_plane){.dc = &s->dc[part->dc_tbl_no],
                         .ac = &s->ac[part->ac_tbl_no],
                         .across = s->plane_count == 1 ? 1 : part->h_samp_factor,
                         .down = s->plane_count == 1 ? 1 : part->v_samp_factor,
                         .width = part->width_in_blocks,
                         .height = part->height_in_blocks,
                         .quantiser = jpeg->quant_tbl_ptrs[part->quant_tbl_no]->quantval[0]};
    if (i == 0) {
      s->mcu_columns = (p->width + p->across - 1) / p->across;
      s->mcu_rows = (p->height + p->down - 1) / p->down;
    }
    p->stride = (size_t)s->mcu_columns * p->across;
    p->averages = malloc(p->stride * s->mcu_rows * p->down);
    bool is_known = i > 0 && p->ac == p[-1].ac;
    if (!p->averages ||
        !fv_codes_prepare(&s->dc[part->dc_tbl_no], jpeg->dc_huff_tbl_ptrs[part->dc_tbl_no], false) ||
        !(is_known ||
          fv_codes_prepare(&s->ac[part->ac_tbl_no], jpeg->ac_huff_tbl_ptrs[part->ac_tbl_no], true)))
      return false;
  }
  return true;
}

FV_CODES_INLINE bool read_scan(fv_scan *s, int row_count) {
  int16_t *levels = s->levels;
  unsigned since_restart = 0, restart_count = 0;
  for (int row = 0; row < row_count; row++) {
    for (int column = 0; column < s->mcu_columns; column++, since_restart++) {
      if (s->restart_interval && since_restart == s->restart_interval) {
        if (!fv_jpeg_bits_restart(&s->bits, restart_count++)) return false;
        since_restart = levels[0] = levels[1] = levels[2] = 0;
      }
      if (!fv_jpeg_bits_prepare(&s->bits)) return false;
      size_t position = s->bits.position;
      for (int i = 0; i < s->plane_count; i++) {
        const fv_scan_plane p = s->planes[i];
        uint8_t *out = p.averages + (size_t)row * p.down * p.stride + column * p.across;
        for (int y = 0; y < p.down; y++, out += p.stride) {
          for (int x = 0; x < p.across; x++) {
            if (!fv_read_block(p.dc, p.ac, s->bits.bytes, &position, &levels[i])) return false;
            out[x] = fv_clamp(128 + ((levels[i] * p.quantiser + 4) >> 3), 255);
          }
        }
      }
      s->bits.position = position;
    }
  }
  return fv_jpeg_bits_prepare(&s->bits);
}

#ifdef __x86_64__
/// Its shifts by a register are on the path that sets the pace.
__attribute__((target("bmi2"))) static bool read_scan_bmi2(fv_scan *s, int row_count) {
  return read_scan(s, row_count);
}
#endif

bool fv_scan_read(fv_scan *s, int row_count) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("bmi2")) return read_scan_bmi2(s, row_count);
#endif
  return read_scan(s, row_count);
}

fv_scan *fv_scan_new(const struct jpeg_decompress_struct *jpeg, fv_jpeg_job job, size_t offset) {
  fv_scan *s = is_plain(jpeg) ? calloc(1, sizeof *s) : NULL;
  if (!s) return NULL;
  s->bits.job = job;
  s->bits.offset = offset;
  if (prepare(s, jpeg)) return s;
  fv_scan_free(s);
  return NULL;
}

void fv_scan_free(fv_scan *s) {
  for (int i = 0; i < s->plane_count; i++) free(s->planes[i].averages);
  free(s);
}
