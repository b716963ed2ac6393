#include "fv_colour.h"

#include "fv_light.h"

#include <lcms2.h>
#include <stdlib.h>
#include <string.h>

struct fv_colour {
  fv_light *light;  // When it is set, nothing else is.
  cmsColorSpaceSignature space;
  cmsHTRANSFORM transform;
  uint32_t greys[256];  // For a grey profile, the colour of each level.
};

/// Many files carry some spelling of sRGB, and converting those would only add rounding.
static bool changes_nothing(const fv_colour *colour) {
  enum { STEPS = 6, COUNT = STEPS * STEPS * STEPS };
  static const uint8_t levels[STEPS] = {0, 16, 64, 128, 192, 255};
  uint32_t before[COUNT], after[COUNT];
  for (int i = 0; i < COUNT; i++)
    before[i] = colour->space == cmsSigGrayData
                    ? levels[i % STEPS] * 0x010101
                    : levels[i % STEPS] | levels[i / STEPS % STEPS] << 8 |
                          levels[i / STEPS / STEPS] << 16;
  memcpy(after, before, sizeof after);
  fv_colour_apply(colour, after, COUNT);
  for (size_t i = 0; i < sizeof after; i++)
    if (abs(((uint8_t *)before)[i] - ((uint8_t *)after)[i]) > 1) return false;
  return true;
}

/// Closes the profile.
static fv_colour *from_profile(cmsHPROFILE profile, bool is_cmyk) {
  if (!profile) return NULL;
  cmsColorSpaceSignature space = cmsGetColorSpace(profile);
  bool is_grey = space == cmsSigGrayData;
  cmsHPROFILE srgb = cmsCreate_sRGBProfile();
  cmsHTRANSFORM transform = NULL;
  if (srgb && (is_cmyk ? space == cmsSigCmykData : space == cmsSigRgbData || is_grey))
    transform = cmsCreateTransform(
        profile, is_cmyk ? TYPE_CMYK_8_REV : is_grey ? TYPE_GRAY_8 : TYPE_BGRA_8, srgb, TYPE_BGRA_8,
        INTENT_PERCEPTUAL, cmsFLAGS_NOCACHE | (is_grey ? cmsFLAGS_NOOPTIMIZE : 0));
  cmsCloseProfile(profile);
  if (srgb) cmsCloseProfile(srgb);
  if (!transform) return NULL;
  fv_colour *colour = calloc(1, sizeof *colour);
  if (!colour) {
    cmsDeleteTransform(transform);
    return NULL;
  }
  colour->space = space;
  colour->transform = transform;
  for (int level = 0; is_grey && level < 256; level++)
    cmsDoTransform(transform, &(uint8_t){level}, &colour->greys[level], 1);
  if (is_cmyk || !changes_nothing(colour)) return colour;
  fv_colour_free(colour);
  return NULL;
}

fv_colour *fv_colour_new(const uint8_t *profile, size_t byte_count, bool is_cmyk) {
  return from_profile(cmsOpenProfileFromMem(profile, byte_count), is_cmyk);
}

enum { TRANSFER_GAMMA_22 = 4, TRANSFER_GAMMA_28 = 5 };
static const cmsCIExyY d65 = {0.3127, 0.3290, 1};

/// Frees the curve.
static fv_colour *from_primaries(const cmsCIExyYTRIPLE *corners, cmsToneCurve *curve) {
  if (!curve) return NULL;
  cmsHPROFILE profile = cmsCreateRGBProfile(&d65, corners, (cmsToneCurve *[]){curve, curve, curve});
  cmsFreeToneCurve(curve);
  return from_profile(profile, false);
}

static cmsToneCurve *curve_for(int transfer) {
  if (transfer == TRANSFER_GAMMA_22) return cmsBuildGamma(NULL, 2.2);
  if (transfer == TRANSFER_GAMMA_28) return cmsBuildGamma(NULL, 2.8);
  // Browsers show the video curves (BT.709, BT.601, BT.2020) as sRGB, and so do we.
  static const double srgb[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  return cmsBuildParametricToneCurve(NULL, 4, srgb);
}

fv_colour *fv_colour_from_code_points(int primaries, int transfer) {
  fv_light *light = fv_light_new(primaries, transfer);
  if (light) {
    fv_colour *colour = calloc(1, sizeof *colour);
    if (colour)
      colour->light = light;
    else
      free(light);
    return colour;
  }
  static const cmsCIExyYTRIPLE bt709 = {{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
  static const cmsCIExyYTRIPLE bt2020 = {{0.708, 0.292, 1}, {0.170, 0.797, 1}, {0.131, 0.046, 1}};
  static const cmsCIExyYTRIPLE p3 = {{0.680, 0.320, 1}, {0.265, 0.690, 1}, {0.150, 0.060, 1}};
  const cmsCIExyYTRIPLE *corners = primaries == 9                       ? &bt2020
                                   : primaries == 11 || primaries == 12 ? &p3
                                                                        : &bt709;
  return from_primaries(corners, curve_for(transfer));
}

fv_colour *fv_colour_from_adobe_rgb(void) {
  static const cmsCIExyYTRIPLE corners = {{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
  return from_primaries(&corners, cmsBuildGamma(NULL, 563 / 256.0));
}

void fv_colour_free(fv_colour *colour) {
  if (colour->transform) cmsDeleteTransform(colour->transform);
  free(colour->light);
  free(colour);
}

void fv_colour_apply(const fv_colour *colour, uint32_t *pixels, size_t count) {
  if (colour->light) {
    fv_light_apply(colour->light, pixels, count);
    return;
  }
  if (colour->space == cmsSigGrayData) {
    for (size_t i = 0; i < count; i++)
      pixels[i] = (pixels[i] & 0xFF000000) | (colour->greys[pixels[i] >> 8 & 0xFF] & 0xFFFFFF);
    return;
  }
  cmsDoTransform(colour->transform, pixels, pixels, count);  // It leaves the fourth byte alone.
  if (colour->space == cmsSigCmykData)
    for (size_t i = 0; i < count; i++) pixels[i] |= 0xFF000000;
}

void fv_colour_from_plain_inks(uint32_t *pixels, size_t count) {
  fv_premultiply(pixels, count);  // Inverted, each ink times the black is the light that is left.
  for (size_t i = 0; i < count; i++)
    pixels[i] = 0xFF000000 | (pixels[i] & 0xFF) << 16 | (pixels[i] & 0xFF00) |
                (pixels[i] >> 16 & 0xFF);
}
