#include "fv_jpeg.h"

#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <jpeglib.h>

#include <jerror.h>

#include "jpeg_averages.h"
#include "jpeg_shortcut.h"

enum {
  /// Real progressive files have about ten scans; thousands make a small file take minutes.
  SCAN_LIMIT = 500,
  ROWS_AT_ONCE = 16,
  /// Columns decoded beyond a cropped window, so that chroma is upsampled as in the whole.
  CROP_MARGIN = 16,
  /// A file that ends in this many zeros, with no end marker, was allocated but never filled.
  UNFILLED_TAIL = 64,
};

typedef struct {
  struct jpeg_decompress_struct jpeg;  // First, so that callbacks can find the rest.
  struct jpeg_error_mgr errors;
  struct jpeg_source_mgr source;
  struct jpeg_progress_mgr progress;
  jmp_buf escape;
  fv_jpeg_job job;
  fv_jpeg_status status;
  off_t offset;
  size_t trailing_zeros;
  bool ran_out;
  fv_jpeg_shortcut shortcut;
  // The file is read rather than mapped: a mapped file that shrinks would kill the process.
  uint8_t buffer[1 << 16];
} decoder;

static _Noreturn void fail(decoder *d, fv_jpeg_status status) {
  d->status = status;
  longjmp(d->escape, 1);
}

static void on_error(j_common_ptr jpeg) {
  decoder *d = (decoder *)jpeg;
  switch (d->errors.msg_code) {
    case JERR_OUT_OF_MEMORY:
      fail(d, FV_JPEG_NO_MEMORY);
    case JERR_BAD_PRECISION:
    case JERR_SOF_UNSUPPORTED:
    case JERR_CONVERSION_NOTIMPL:
      fail(d, FV_JPEG_UNSUPPORTED);
    default:
      fail(d, d->ran_out ? FV_JPEG_INCOMPLETE : FV_JPEG_DAMAGED);
  }
}

/// Warnings are harmless, except for wanting more data after the file's end.
static void on_message(j_common_ptr jpeg, int level) {
  decoder *d = (decoder *)jpeg;
  int code = d->errors.msg_code;
  if (level < 0 && d->ran_out && (code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC))
    fail(d, FV_JPEG_INCOMPLETE);
}

static void on_progress(j_common_ptr jpeg) {
  decoder *d = (decoder *)jpeg;
  if (d->jpeg.input_scan_number > SCAN_LIMIT) fail(d, FV_JPEG_DAMAGED);
}

static size_t count_trailing_zeros(const uint8_t *bytes, size_t count) {
  size_t zeros = 0;
  while (zeros < count && bytes[count - 1 - zeros] == 0) zeros++;
  return zeros;
}

static boolean refill(j_decompress_ptr jpeg) {
  decoder *d = (decoder *)jpeg;
  ssize_t count = 0;
  if (!d->job.bytes) {
    do count = pread(d->job.descriptor, d->buffer, sizeof d->buffer, d->offset);
    while (count < 0 && errno == EINTR);
  }
  if (count > 0) {
    ssize_t zeros = count_trailing_zeros(d->buffer, count);
    d->trailing_zeros = zeros + (zeros == count ? d->trailing_zeros : 0);
    d->offset += count;
  } else {
    // A file that lacks only its end marker still has every pixel, so supply one.
    if (d->trailing_zeros >= UNFILLED_TAIL) fail(d, FV_JPEG_INCOMPLETE);
    d->ran_out = true;
    d->buffer[0] = 0xFF;
    d->buffer[1] = JPEG_EOI;
    count = 2;
  }
  d->source.next_input_byte = d->buffer;
  d->source.bytes_in_buffer = count;
  return TRUE;
}

static void skip(j_decompress_ptr jpeg, long count) {
  decoder *d = (decoder *)jpeg;
  if (count <= 0) return;
  size_t buffered = (size_t)count < d->source.bytes_in_buffer ? count : d->source.bytes_in_buffer;
  d->source.next_input_byte += buffered;
  d->source.bytes_in_buffer -= buffered;
  d->offset += count - buffered;
}

static void do_nothing(j_decompress_ptr jpeg) { (void)jpeg; }

/// False when the file ended between scans, before the last of the detail.
static bool has_every_scan(j_decompress_ptr jpeg) {
  if (!jpeg->coef_bits) return jpeg->input_scan_number >= jpeg->num_components;
  for (int component = 0; component < jpeg->num_components; component++)
    for (int k = 0; k < DCTSIZE2; k++)
      if (jpeg->coef_bits[component][k] != 0) return false;
  return true;
}

static void read_header(decoder *d) {
  j_decompress_ptr jpeg = &d->jpeg;
  jpeg_create_decompress(jpeg);
  d->source = (struct jpeg_source_mgr){d->job.bytes, d->job.byte_count,      do_nothing, refill,
                                       skip,         jpeg_resync_to_restart, do_nothing};
  d->progress.progress_monitor = on_progress;
  jpeg->src = &d->source;
  jpeg->progress = &d->progress;
  jpeg_read_header(jpeg, TRUE);
  if ((int)jpeg->image_width != d->job.width || (int)jpeg->image_height != d->job.height)
    fail(d, FV_JPEG_DAMAGED);
}

static void start(decoder *d) {
  j_decompress_ptr jpeg = &d->jpeg;
  jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_BGRA;
  jpeg->scale_num = d->job.eighths;
  jpeg->scale_denom = 8;
  jpeg_start_decompress(jpeg);
  if (d->ran_out && jpeg_has_multiple_scans(jpeg) && !has_every_scan(jpeg))
    fail(d, FV_JPEG_INCOMPLETE);
}

static size_t scan_offset(const decoder *d) {
  return (d->job.bytes ? d->job.byte_count : (size_t)d->offset) - d->source.bytes_in_buffer;
}

/// Returns the rows of output by which libjpeg-turbo's count then falls short.
static int take_shortcut(decoder *d, fv_rect window) {
  if (d->job.bytes || d->ran_out) return 0;
  d->shortcut = fv_jpeg_find_shortcut(&d->jpeg, d->job, scan_offset(d), window);
  if (d->shortcut.row_count == 0) return 0;
  d->source.next_input_byte = d->shortcut.lead;
  d->source.bytes_in_buffer = d->shortcut.lead_length;
  d->offset = d->shortcut.offset;
  d->trailing_zeros = count_trailing_zeros(d->shortcut.lead, d->shortcut.lead_length);
  return d->shortcut.row_count;
}

/// Looking for the end marker finds an unfilled tail. Other faults past the last row are harmless.
static void check_ending(decoder *d) {
  if (setjmp(d->escape) != 0) {
    if (d->trailing_zeros < UNFILLED_TAIL || d->status != FV_JPEG_INCOMPLETE) d->status = FV_JPEG_OK;
  } else if (d->shortcut.row_count == 0) {
    jpeg_finish_decompress(&d->jpeg);
  } else {
    // libjpeg-turbo still waits for the rows that it was spared.
    const struct jpeg_source_mgr *source = &d->source;
    while (!d->jpeg.unread_marker && !memchr(source->next_input_byte, 0xFF, source->bytes_in_buffer))
      refill(&d->jpeg);
  }
}

static void read_window(decoder *d, fv_resampler *resampler) {
  j_decompress_ptr jpeg = &d->jpeg;
  fv_rect window = fv_resampler_window(resampler);
  int spared = take_shortcut(d, window);
  window.y -= spared;
  start(d);
  JDIMENSION left = window.x > CROP_MARGIN ? window.x - CROP_MARGIN : 0;
  JDIMENSION right = window.x + window.width + CROP_MARGIN, bottom = window.y + window.height;
  JDIMENSION width = (right < jpeg->output_width ? right : jpeg->output_width) - left;
  if (width < jpeg->output_width) jpeg_crop_scanline(jpeg, &left, &width);
  JSAMPARRAY rows =
      jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, (width + 1) * 4, ROWS_AT_ONCE);
  // libjpeg-turbo writes an aligned row past the caches, and it is about to be read.
  for (int i = 0; i < ROWS_AT_ONCE; i++) rows[i] += 4;
  if (window.y > 0) jpeg_skip_scanlines(jpeg, window.y);
  while (jpeg->output_scanline < bottom) {
    JDIMENSION count = jpeg_read_scanlines(jpeg, rows, ROWS_AT_ONCE);
    if (count == 0) fail(d, FV_JPEG_DAMAGED);
    for (JDIMENSION i = 0; i < count; i++)
      fv_resampler_push(resampler, rows[i] + (window.x - left) * 4, FV_LAYOUT_NATIVE);
  }
  if (spared + bottom == jpeg->output_height) check_ending(d);
}

static void read_averages(decoder *d, fv_resampler *resampler) {
  if (d->ran_out || !fv_jpeg_push_averages(&d->jpeg, d->job, scan_offset(d), resampler))
    fail(d, FV_JPEG_UNSUPPORTED);
}

static fv_jpeg_status decode(fv_jpeg_job job, fv_resampler *resampler,
                             void (*read_pixels)(decoder *, fv_resampler *)) {
  decoder *d = calloc(1, sizeof *d);
  if (!d) return FV_JPEG_NO_MEMORY;
  d->job = job;
  d->jpeg.err = jpeg_std_error(&d->errors);
  d->errors.error_exit = on_error;
  d->errors.emit_message = on_message;
  if (setjmp(d->escape) == 0) {
    read_header(d);
    read_pixels(d, resampler);
  }
  fv_jpeg_status status = d->status;
  jpeg_destroy_decompress(&d->jpeg);
  free(d->shortcut.lead);
  free(d);
  return status;
}

fv_jpeg_status fv_jpeg_decode(fv_jpeg_job job, fv_resampler *resampler) {
  return decode(job, resampler, read_window);
}

bool fv_jpeg_decode_averages(fv_jpeg_job job, fv_resampler *resampler) {
  return job.eighths == 1 && decode(job, resampler, read_averages) == FV_JPEG_OK;
}
