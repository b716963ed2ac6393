// SVG, drawn by librsvg straight into a bitmap.
#pragma once

#include <CImaging.h>

typedef struct fv_svg fv_svg;

/// Parses a document, which may be gzipped, and gives its size in pixels. NULL on failure.
/// The document gets no address, so librsvg loads nothing for it but its own `data:` URLs.
fv_svg *fv_svg_open(const uint8_t *bytes, size_t count, double *width, double *height);
void fv_svg_close(fv_svg *svg);

/// Draws a region of the document, scaled to the whole size, over clear pixels.
bool fv_svg_draw(fv_svg *svg, int whole_width, int whole_height, fv_rect region, uint32_t *pixels);
