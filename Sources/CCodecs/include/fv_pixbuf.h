// BMP, ICO, PNM and TGA, read by gdk-pixbuf. libvips has most of them only through ImageMagick,
// which stays blocked.
#pragma once

#include <CImaging.h>

typedef struct fv_pixbuf fv_pixbuf;

typedef struct {
  int width, height;
  bool has_alpha;
  /// Set on a failure for want of data.
  bool is_cut_short;
} fv_pixbuf_header;

/// Decodes a whole file, with the loader of that name. NULL on failure.
fv_pixbuf *fv_pixbuf_open(const char *type, const uint8_t *bytes, size_t count,
                          fv_pixbuf_header *header);
void fv_pixbuf_close(fv_pixbuf *picture);
void fv_pixbuf_feed(const fv_pixbuf *picture, fv_resampler *resampler);
