// GIF, read image by image with giflib. libvips paints black where a GIF leaves its canvas clear.
#pragma once

#include <CImaging.h>

typedef struct fv_gif fv_gif;

typedef enum { FV_GIF_IMAGE, FV_GIF_END, FV_GIF_DAMAGED } fv_gif_step;

/// What the file says about the image that comes next.
typedef struct {
  fv_rect area;
  int delay_centiseconds;
  /// As GIF numbers them: 2 clears the area afterwards, and 3 restores it.
  int disposal;
  /// Repeats after the first play, where 0 is for ever; -1 until the file has said.
  int repeat_count;
} fv_gif_image;

/// Gives the size of the canvas. NULL on failure.
fv_gif *fv_gif_open(int descriptor, int *width, int *height);
void fv_gif_close(fv_gif *gif);

/// Moves to the next image, which must then be skipped or drawn.
fv_gif_step fv_gif_next(fv_gif *gif, fv_gif_image *image);
bool fv_gif_skip(fv_gif *gif);
bool fv_gif_draw(fv_gif *gif, uint32_t *canvas, int width, int height);
