// BMP, read by gdk-pixbuf. libvips has it only through ImageMagick, which stays blocked.
#pragma once

#include <CImaging.h>

typedef struct fv_bmp fv_bmp;

/// Decodes the whole file. NULL on failure.
fv_bmp *fv_bmp_open(int descriptor, int *width, int *height, bool *has_alpha);
void fv_bmp_close(fv_bmp *bmp);
void fv_bmp_feed(const fv_bmp *bmp, fv_resampler *resampler);
