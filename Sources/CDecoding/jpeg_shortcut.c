// After a restart marker a decoder starts afresh. Anywhere else it needs each component's last DC
// term, and to be at the right bit of a byte: a made-up row of MCUs leaves it so.
#include "jpeg_shortcut.h"

#include <stdlib.h>

#include "jpeg_scan.h"

enum {
  /// Rows of MCUs under which there is nothing to gain.
  LEAST_ROWS = 8,
  END_OF_BLOCK = 0,
  /// Two codes of 16 bits and a value of 15, with a zero stuffed after every byte.
  FLAT_BLOCK_BYTES = 12,
};

typedef struct {
  uint32_t value;
  /// 0 for a symbol that the table lacks.
  int length;
} code;

typedef struct {
  uint8_t *bytes;
  size_t length;
  /// The low `held` bits are yet to be written.
  uint64_t bits;
  int held;
  bool lacks_code;
} writer;

static code code_of(const fv_codes *codes, uint8_t symbol) {
  for (int length = 1; length <= FV_LONGEST_CODE; length++) {
    for (int32_t value = 2 * codes->ends[length - 1]; value < codes->ends[length]; value++)
      if (codes->symbols[value + codes->shifts[length]] == symbol) return (code){value, length};
  }
  return (code){0, 0};
}

static void put_bits(writer *w, uint32_t value, int length) {
  w->bits = w->bits << length | (value & ((1u << length) - 1));
  for (w->held += length; w->held >= 8; w->held -= 8) {
    w->bytes[w->length++] = w->bits >> (w->held - 8);
    if (w->bytes[w->length - 1] == 0xFF) w->bytes[w->length++] = 0;
  }
}

static void put_symbol(writer *w, const fv_codes *codes, uint8_t symbol) {
  code found = code_of(codes, symbol);
  w->lacks_code |= found.length == 0;
  put_bits(w, found.value, found.length);
}

static void put_difference(writer *w, const fv_codes *dc, int difference) {
  int size = difference ? 32 - __builtin_clz(abs(difference)) : 0;
  put_symbol(w, dc, size);
  put_bits(w, difference < 0 ? difference - 1 : difference, size);
}

/// Ends a block so that `held` bits are left over, with terms that each take an odd number.
static void end_block_at(writer *w, const fv_codes *ac, int held) {
  int size = 1, end_length = code_of(ac, END_OF_BLOCK).length;
  while (size < 10 && !(code_of(ac, size).length && (code_of(ac, size).length + size) % 2)) size++;
  w->lacks_code |= size == 10;
  while (!w->lacks_code && (w->held + end_length) % 8 != held) {
    put_symbol(w, ac, size);
    put_bits(w, ~0u, size);
  }
  put_symbol(w, ac, END_OF_BLOCK);
}

/// The made-up row, and then what the scan has taken from the file but not read.
static bool write_lead(const fv_scan *s, fv_jpeg_shortcut *shortcut) {
  const fv_jpeg_bits *bits = &s->bits;
  // One more MCU's room is for the terms that pad the last block.
  size_t most = (s->mcu_columns + 1) * D_MAX_BLOCKS_IN_MCU * FLAT_BLOCK_BYTES + 2 * bits->count;
  writer w = {.bytes = shortcut->lead = malloc(most)};
  if (!w.bytes) return false;
  int used = bits->position % 8;
  for (int column = 0; column < s->mcu_columns; column++) {
    for (int i = 0; i < s->plane_count; i++) {
      const fv_scan_plane *p = &s->planes[i];
      for (int block = 0, count = p->across * p->down; block < count; block++) {
        put_difference(&w, p->dc, column == 0 && block == 0 ? s->levels[i] : 0);
        if (column == s->mcu_columns - 1 && i == s->plane_count - 1 && block == count - 1)
          end_block_at(&w, p->ac, used);
        else
          put_symbol(&w, p->ac, END_OF_BLOCK);
      }
    }
  }
  for (size_t place = bits->position / 8; place < bits->count; place++, used = 0)
    put_bits(&w, bits->bytes[place], 8 - used);
  shortcut->lead_length = w.length;
  return !w.lacks_code && !bits->has_ended && !bits->has_restart;
}

/// Each returns how many rows of MCUs, up to `most`, are left out.
static int leave_out_codes(fv_scan *s, int most, fv_jpeg_shortcut *shortcut) {
  // The made-up row takes the place of one.
  return fv_scan_read(s, most + 1) && write_lead(s, shortcut) ? most : 0;
}

static int leave_out_intervals(fv_scan *s, int most) {
  // The decoder expects the markers' numbers, of which there are eight, to begin at 0.
  int rows = most;
  while ((unsigned)rows * s->mcu_columns % (8 * s->restart_interval) != 0) rows--;
  unsigned count = (unsigned)rows * s->mcu_columns / s->restart_interval;
  return fv_jpeg_bits_pass_restarts(&s->bits, count) ? rows : 0;
}

fv_jpeg_shortcut fv_jpeg_find_shortcut(const struct jpeg_decompress_struct *jpeg, fv_jpeg_job job,
                                       size_t offset, fv_rect window) {
  fv_jpeg_shortcut shortcut = {0};
  int down = jpeg->max_v_samp_factor;
  // Such a scan has rows of one block, and yet the decoder takes several at a time.
  if (jpeg->num_components == 1 && down > 1) return shortcut;
  // Chroma is blended with that of the row above, so that one must be real too.
  int row_height = down * job.eighths, most = window.y / row_height - 2;
  // And with that below, where the decoder would not know that the picture ends.
  bool blends_rows = down > 1 && (job.eighths == 8 || jpeg->max_h_samp_factor == 1);
  bool nears_end = window.y + window.height + 2 * row_height > job.height * job.eighths / 8;
  fv_scan *s =
      most < LEAST_ROWS || (blends_rows && nears_end) ? NULL : fv_scan_new(jpeg, job, offset);
  if (!s) return shortcut;
  shortcut.row_count = row_height * (s->restart_interval ? leave_out_intervals(s, most)
                                                         : leave_out_codes(s, most, &shortcut));
  shortcut.offset = s->bits.offset;
  fv_scan_free(s);
  return shortcut;
}
