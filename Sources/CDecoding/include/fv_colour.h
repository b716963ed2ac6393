// Conversion to sRGB, through Little CMS.
#pragma once

#include <CImaging.h>

typedef struct fv_colour fv_colour;

/// Makes the conversion for an ICC profile, which several threads may then use at once.
/// Returns NULL for a profile that is broken, is for other channels, or changes nothing.
fv_colour *fv_colour_new(const uint8_t *profile, size_t byte_count, bool is_cmyk);

/// Makes the conversion for ITU-T H.273 code points, as in an `nclx` box.
/// Returns NULL for those that are shown as sRGB.
fv_colour *fv_colour_from_code_points(int primaries, int transfer);

fv_colour *fv_colour_from_adobe_rgb(void);

void fv_colour_free(fv_colour *colour);

/// Converts in place. Pixels are BGRA that is not premultiplied, or inverted CMYK.
void fv_colour_apply(const fv_colour *colour, uint32_t *pixels, size_t count);

/// Converts inverted CMYK that has no profile, as if the inks were perfect.
void fv_colour_from_plain_inks(uint32_t *pixels, size_t count);
