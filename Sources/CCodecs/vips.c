#include "fv_vips.h"

#include <CDecoding.h>
#include <string.h>
#include <unistd.h>
#include <vips/vips.h>

enum { STRIP_ROWS = 16 };

struct fv_vips {
  VipsImage *loaded;  // As the file has it.
  VipsImage *scope;   // Owns the steps of the conversion.
  VipsRegion *rows;   // On the result: RGB or RGBA.
  fv_light *light;    // With it, the result has 16 bits, which are converted here. Else it has 8.
};

bool fv_vips_start(void) {
  // Or else libvips would unpack large pictures to a temporary file.
  g_setenv("VIPS_DISC_THRESHOLD", "1000g", TRUE);
  if (VIPS_INIT("fluidview-decoder")) return false;
  vips_cache_set_max(0);
  vips_block_untrusted_set(TRUE);
  return true;
}

static bool has(VipsImage *image, const char *field) { return vips_image_get_typeof(image, field); }

static int number(VipsImage *image, const char *field, int otherwise) {
  int value;
  return has(image, field) && !vips_image_get_int(image, field, &value) ? value : otherwise;
}

static int colour_bands(VipsImage *image) {
  if (image->Type == VIPS_INTERPRETATION_CMYK && image->Bands >= 4) return 4;
  return image->Bands >= 3 ? 3 : 1;
}

/// The sample that means white, or opaque.
static double full_scale(VipsImage *image) {
  return vips_band_format_isfloat(image->BandFmt) ? 1 : vips_image_get_format_max(image->BandFmt);
}

/// True for plain 8-bit samples, whose profile can wait until after resizing at no loss.
static bool is_plain(VipsImage *image) {
  return image->BandFmt == VIPS_FORMAT_UCHAR && colour_bands(image) != 4 &&
         image->Coding == VIPS_CODING_NONE;
}

/// Converts bands without alpha to RGB, of 16 bits if `is_deep`. `t` has room for four steps.
static VipsImage *convert_colour(VipsImage *in, bool is_deep, bool heeds_profile, VipsImage **t) {
  if (is_deep) return vips_colourspace(in, &t[0], VIPS_INTERPRETATION_RGB16, NULL) ? NULL : t[0];
  bool is_lab = in->Type == VIPS_INTERPRETATION_LAB || in->Type == VIPS_INTERPRETATION_LABS;
  bool has_profile = heeds_profile && has(in, VIPS_META_ICC_NAME) && !is_plain(in) && !is_lab;
  bool is_linear = in->Type == VIPS_INTERPRETATION_scRGB && !has_profile;
  if (!is_lab && !is_linear && in->BandFmt != VIPS_FORMAT_UCHAR && in->Bands <= 3) {
    VipsInterpretation deep =
        in->Bands == 1 ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16;
    if (in->BandFmt != VIPS_FORMAT_USHORT) {
      if (vips_linear1(in, &t[0], 65535 / full_scale(in), 0, NULL) ||
          vips_cast_ushort(t[0], &t[1], NULL))
        return NULL;
      in = t[1];
    }
    if (vips_copy(in, &t[2], "interpretation", deep, NULL)) return NULL;
    in = t[2];
  }
  if (has_profile && !vips_icc_transform(in, &t[3], "srgb", "embedded", TRUE, "depth", 8, NULL))
    return t[3];
  return vips_colourspace(in, &t[3], VIPS_INTERPRETATION_sRGB, NULL) ? NULL : t[3];
}

static VipsImage *convert(fv_vips *stream, fv_vips_hints hints) {
  VipsImage *in = stream->loaded;
  VipsImage **t = (VipsImage **)vips_object_local_array(VIPS_OBJECT(stream->scope), 9);
  if (is_plain(in) && (in->Bands == 3 || in->Bands == 4) && !hints.extra_count && !stream->light)
    return in;
  if (vips_image_decode(in, &t[0])) return NULL;
  in = t[0];
  bool is_stated = hints.extra_count > 0 && hints.extra_count < in->Bands;
  int bands = is_stated ? in->Bands - hints.extra_count : colour_bands(in);
  int alpha_index = is_stated ? hints.alpha_index : in->Bands > bands ? 0 : -1;
  if (vips_extract_band(in, &t[1], 0, "n", bands, NULL)) return NULL;
  VipsImage *colour = convert_colour(t[1], stream->light, !hints.transfer, t + 2);
  if (!colour || alpha_index < 0) return colour;
  if (vips_extract_band(in, &t[6], bands + alpha_index, NULL)) return NULL;
  if (stream->light)
    return vips_cast_ushort(t[6], &t[7], "shift", TRUE, NULL) ||
                   vips_bandjoin2(colour, t[7], &t[8], NULL)
               ? NULL
               : t[8];
  if (vips_linear1(t[6], &t[7], 255 / full_scale(in), 0.5, "uchar", TRUE, NULL) ||
      vips_bandjoin2(colour, t[7], &t[8], NULL))
    return NULL;
  return t[8];
}

static VipsImage *load(int descriptor, const char *loader) {
  lseek(descriptor, 0, SEEK_SET);
  VipsSource *source = vips_source_new_from_descriptor(descriptor);
  if (!source) return NULL;
  VipsImage *image = NULL;
  // From 8.17, a TIFF's tags have a limit that Photoshop's layers pass. The helper has its own.
  VipsOperation *operation = vips_operation_new(loader);
  bool has_limits =
      operation && g_object_class_find_property(G_OBJECT_GET_CLASS(operation), "unlimited");
  VIPS_UNREF(operation);
  int failed = vips_call(loader, source, &image, "access", VIPS_ACCESS_SEQUENTIAL, "fail_on",
                         VIPS_FAIL_ON_ERROR, has_limits ? "unlimited" : NULL, TRUE, NULL);
  g_object_unref(source);
  return failed ? NULL : image;
}

fv_vips *fv_vips_open(int descriptor, const char *loader, fv_vips_hints hints,
                      fv_vips_header *header) {
  vips_error_clear();
  VipsImage *loaded = load(descriptor, loader);
  if (!loaded) return NULL;
  fv_vips *stream = g_new0(fv_vips, 1);
  stream->loaded = loaded;
  stream->scope = vips_image_new();
  stream->light = fv_light_new(hints.primaries, hints.transfer);
  VipsImage *result = convert(stream, hints);
  VipsBandFormat format = stream->light ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR;
  if (result && result->BandFmt == format && result->Bands >= 3 && result->Bands <= 4)
    stream->rows = vips_region_new(result);
  if (!stream->rows) {
    fv_vips_close(stream);
    return NULL;
  }
  *header = (fv_vips_header){
      .width = loaded->Xsize,
      .height = loaded->Ysize,
      .orientation = number(loaded, VIPS_META_ORIENTATION, 1),
      .has_alpha = result->Bands == 4,
      .is_buffered = !strstr(loader, "png") && !strstr(loader, "tiff"),
      .is_converted = stream->light || (!is_plain(loaded) && !hints.transfer),
  };
  if (has(loaded, VIPS_META_ICC_NAME))
    vips_image_get_blob(loaded, VIPS_META_ICC_NAME, (const void **)&header->profile,
                        &header->profile_length);
  return stream;
}

void fv_vips_close(fv_vips *stream) {
  VIPS_UNREF(stream->rows);
  VIPS_UNREF(stream->scope);
  VIPS_UNREF(stream->loaded);
  free(stream->light);
  g_free(stream);
}

bool fv_vips_feed(fv_vips *stream, fv_resampler *resampler) {
  fv_rect window = fv_resampler_window(resampler);
  int first = window.y, end = first + window.height;
  int bands = stream->rows->im->Bands;
  g_autofree uint8_t *converted = stream->light ? g_malloc_n(window.width, 4) : NULL;
  fv_layout layout = bands == 4 || converted ? FV_LAYOUT_RGBA : FV_LAYOUT_RGB;
  for (int y = 0; y < end;) {
    // Rows above the window pass in strips too: told to jump, libvips would hold them all.
    bool is_skipped = y < first;
    VipsRect strip = {window.x, y, is_skipped ? 1 : window.width,
                      VIPS_MIN(STRIP_ROWS, (is_skipped ? first : end) - y)};
    if (vips_region_prepare(stream->rows, &strip)) return false;
    for (int row = y; !is_skipped && row < y + strip.height; row++) {
      const void *samples = VIPS_REGION_ADDR(stream->rows, window.x, row);
      if (converted) fv_light_convert(stream->light, samples, bands, converted, window.width);
      fv_resampler_push(resampler, converted ? converted : samples, layout);
    }
    y += strip.height;
  }
  return true;
}

bool fv_vips_ran_out(void) {
  static const char *const signs[] = {"truncated", "end of", "ead error", "not enough data",
                                      "Can not read TIFF directory", "Failed to read directory"};
  for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
    if (strstr(vips_error_buffer(), signs[i])) return true;
  return false;
}
