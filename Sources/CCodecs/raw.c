#include "fv_raw.h"

#include <libraw/libraw.h>

static fv_raw_status status_of(int code) {
  switch (code) {
  case LIBRAW_SUCCESS: return FV_RAW_OK;
  case LIBRAW_FILE_UNSUPPORTED: return FV_RAW_UNSUPPORTED;
  case LIBRAW_IO_ERROR: return FV_RAW_INCOMPLETE;
  default: return FV_RAW_DAMAGED;
  }
}

static void copy(const void *bytes, size_t count, int width, int height, fv_raw_picture *picture) {
  *picture = (fv_raw_picture){malloc(count), count, width, height};
  if (picture->bytes) memcpy(picture->bytes, bytes, count);
}

static void read_preview(libraw_data_t *raw, fv_raw_picture *preview) {
  const libraw_thumbnail_t *found = &raw->thumbnail;
  if (libraw_unpack_thumb(raw) != LIBRAW_SUCCESS || !found->thumb) return;
  if (found->tformat == LIBRAW_THUMBNAIL_JPEG) copy(found->thumb, found->tlength, 0, 0, preview);
  size_t count = (size_t)3 * found->twidth * found->theight;
  if (found->tformat == LIBRAW_THUMBNAIL_BITMAP && count > 0 && found->tlength >= count)
    copy(found->thumb, count, found->twidth, found->theight, preview);
}

fv_raw_status fv_raw_read_header(const uint8_t *file, size_t byte_count, fv_raw_header *header) {
  static const int orientation_of_flip[8] = {1, 2, 4, 3, 5, 8, 6, 7};
  libraw_data_t *raw = libraw_init(0);
  if (!raw) return FV_RAW_DAMAGED;
  int code = libraw_open_buffer(raw, (void *)file, byte_count);
  if (code == LIBRAW_SUCCESS) {
    header->orientation = orientation_of_flip[raw->sizes.flip & 7];
    header->is_adobe_rgb = raw->color.ExifColorSpace == LIBRAW_COLORSPACE_AdobeRGB;
    read_preview(raw, &header->preview);
    // This allows for sensors with oblong or slanted pixels.
    raw->params.user_flip = 0;
    code = libraw_adjust_sizes_info_only(raw);
    header->width = raw->sizes.iwidth;
    header->height = raw->sizes.iheight;
  }
  libraw_close(raw);
  return status_of(code);
}

static void note_fault(void *has_fault, const char *file, const int offset) {
  *(bool *)has_fault = true;
}

fv_raw_status fv_raw_develop(const uint8_t *file, size_t byte_count, bool halves,
                             fv_raw_picture *picture) {
  libraw_data_t *raw = libraw_init(0);
  if (!raw) return FV_RAW_DAMAGED;
  libraw_output_params_t *settings = &raw->params;
  settings->half_size = halves;
  settings->user_flip = 0;
  settings->use_camera_wb = settings->no_auto_bright = 1;
  settings->adjust_maximum_thr = 0;
  settings->gamm[0] = 1 / 2.4;  // sRGB's curve.
  settings->gamm[1] = 12.92;
  settings->user_qual = 2;  // PPG, which is much quicker than the default, and nearly as clean.
  // A camera that is newer than LibRaw may open, and then unpack as noise.
  bool has_fault = false;
  libraw_set_dataerror_handler(raw, note_fault, &has_fault);
  int code = libraw_open_buffer(raw, (void *)file, byte_count);
  if (code == LIBRAW_SUCCESS) code = libraw_unpack(raw);
  if (code == LIBRAW_SUCCESS && has_fault) code = LIBRAW_DATA_ERROR;
  if (code == LIBRAW_SUCCESS) code = libraw_dcraw_process(raw);
  libraw_processed_image_t *made = code ? NULL : libraw_dcraw_make_mem_image(raw, &code);
  libraw_close(raw);
  if (!made) return code ? status_of(code) : FV_RAW_DAMAGED;

  size_t count = (size_t)made->width * made->height;
  *picture = (fv_raw_picture){malloc(3 * count), 3 * count, made->width, made->height};
  for (size_t i = 0; picture->bytes && i < count; i++)
    for (int c = 0; c < 3; c++)
      picture->bytes[3 * i + c] = made->data[i * made->colors + (made->colors < 3 ? 0 : c)];
  libraw_dcraw_clear_mem(made);
  return picture->bytes ? FV_RAW_OK : FV_RAW_DAMAGED;
}
