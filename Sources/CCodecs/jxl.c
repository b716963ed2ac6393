#include "fv_jxl.h"

#include <CDecoding.h>
#include <glib.h>
#include <jxl/decode.h>
#include <jxl/thread_parallel_runner.h>
#include <jxl/version.h>

// Before 0.9, the calls about colour took a pixel format too.
#if JPEGXL_MAJOR_VERSION == 0 && JPEGXL_MINOR_VERSION < 9
#define OF_PIXELS NULL, JXL_COLOR_PROFILE_TARGET_DATA
#define OF_FILE NULL, JXL_COLOR_PROFILE_TARGET_ORIGINAL
#else
#define OF_PIXELS JXL_COLOR_PROFILE_TARGET_DATA
#define OF_FILE JXL_COLOR_PROFILE_TARGET_ORIGINAL
#endif

enum { THREAD_LIMIT = 4 };

struct fv_jxl {
  const uint8_t *bytes;
  size_t byte_count;
  JxlDecoder *decoder;
  void *runner;
  JxlBasicInfo info;
  int black_channel;  // Among the extra ones, or -1.
  /// Set when the samples are converted at 16 bits as they come.
  fv_light *light;
  /// True when the decoder itself converts to sRGB.
  bool is_converted;
  uint8_t *profile;
  size_t profile_length;
  GArray *frame_seconds;
  uint8_t *rgba, *black;
  int frame;  // The one that `rgba` holds, or -1.
};

static fv_jxl_status status_of(JxlDecoderStatus status) {
  return status == JXL_DEC_NEED_MORE_INPUT ? FV_JXL_INCOMPLETE : FV_JXL_DAMAGED;
}

/// The input is left open, so that running out of it is told from damage.
static void restart(fv_jxl *jxl, int events) {
  JxlDecoderReset(jxl->decoder);
  JxlDecoderSetParallelRunner(jxl->decoder, JxlThreadParallelRunner, jxl->runner);
  JxlDecoderSetKeepOrientation(jxl->decoder, JXL_TRUE);
  JxlDecoderSetUnpremultiplyAlpha(jxl->decoder, JXL_TRUE);
  JxlDecoderSubscribeEvents(jxl->decoder, JXL_DEC_COLOR_ENCODING | events);
  JxlDecoderSetInput(jxl->decoder, jxl->bytes, jxl->byte_count);
  jxl->frame = -1;
}

/// A lossy file is stored in a space of its own, and can be decoded straight to sRGB.
static void prefer_srgb(fv_jxl *jxl) {
  JxlColorEncoding srgb = {
      .color_space = jxl->info.num_color_channels == 1 ? JXL_COLOR_SPACE_GRAY : JXL_COLOR_SPACE_RGB,
      .white_point = JXL_WHITE_POINT_D65,
      .primaries = JXL_PRIMARIES_SRGB,
      .transfer_function = JXL_TRANSFER_FUNCTION_SRGB,
      .rendering_intent = JXL_RENDERING_INTENT_RELATIVE};
  JxlDecoderSetPreferredColorProfile(jxl->decoder, &srgb);
}

static void read_colour(fv_jxl *jxl) {
  JxlDecoder *decoder = jxl->decoder;
  bool is_lossy = !jxl->info.uses_original_profile;
  JxlColorEncoding stated = {0};
  // The values of its enumerations are H.273 code points.
  if (JxlDecoderGetColorAsEncodedProfile(decoder, OF_FILE, &stated) == JXL_DEC_SUCCESS &&
      (stated.transfer_function != JXL_TRANSFER_FUNCTION_LINEAR ||
       (!is_lossy && stated.primaries != JXL_PRIMARIES_CUSTOM)))
    jxl->light = fv_light_new(stated.primaries, stated.transfer_function);
  jxl->is_converted = is_lossy && !jxl->light;
  if (jxl->light || jxl->is_converted ||
      JxlDecoderGetICCProfileSize(decoder, OF_PIXELS, &jxl->profile_length) != JXL_DEC_SUCCESS)
    return;
  jxl->profile = g_malloc0(jxl->profile_length);
  JxlDecoderGetColorAsICCProfile(decoder, OF_PIXELS, jxl->profile, jxl->profile_length);
  JxlExtraChannelInfo extra;
  for (int i = 0; JxlDecoderGetExtraChannelInfo(decoder, i, &extra) == JXL_DEC_SUCCESS; i++)
    if (extra.type == JXL_CHANNEL_BLACK) jxl->black_channel = i;
}

static fv_jxl_status read_headers(fv_jxl *jxl) {
  restart(jxl, JXL_DEC_FRAME);
  JxlDecoderStatus status = JxlDecoderProcessInput(jxl->decoder);
  if (status != JXL_DEC_COLOR_ENCODING) return status_of(status);
  JxlDecoderGetBasicInfo(jxl->decoder, &jxl->info);
  read_colour(jxl);
  if (!jxl->info.have_animation) return FV_JXL_OK;
  const JxlAnimationHeader *animation = &jxl->info.animation;
  while ((status = JxlDecoderProcessInput(jxl->decoder)) == JXL_DEC_FRAME) {
    JxlFrameHeader frame;
    JxlDecoderGetFrameHeader(jxl->decoder, &frame);
    double seconds = (double)frame.duration * animation->tps_denominator / animation->tps_numerator;
    g_array_append_val(jxl->frame_seconds, seconds);
  }
  return status == JXL_DEC_SUCCESS ? FV_JXL_OK : status_of(status);
}

fv_jxl_status fv_jxl_open(const uint8_t *bytes, size_t count, fv_jxl **picture,
                          fv_jxl_header *header) {
  fv_jxl *jxl = g_new(fv_jxl, 1);
  *jxl = (fv_jxl){
      .bytes = bytes,
      .byte_count = count,
      .decoder = JxlDecoderCreate(NULL),
      .runner = JxlThreadParallelRunnerCreate(NULL, MIN(g_get_num_processors(), THREAD_LIMIT)),
      .black_channel = -1,
      .frame_seconds = g_array_new(FALSE, FALSE, sizeof(double))};
  fv_jxl_status status = read_headers(jxl);
  if (status != FV_JXL_OK) {
    fv_jxl_close(jxl);
    return status;
  }
  restart(jxl, JXL_DEC_FULL_IMAGE);
  *picture = jxl;
  *header = (fv_jxl_header){
      .width = jxl->info.xsize,
      .height = jxl->info.ysize,
      .orientation = jxl->info.orientation,
      .has_alpha = jxl->info.alpha_bits > 0 && jxl->black_channel < 0,
      .is_inks = jxl->black_channel >= 0,
      .profile = jxl->profile,
      .profile_length = jxl->profile_length,
      .frame_seconds = (const double *)jxl->frame_seconds->data,
      .frame_count = jxl->frame_seconds->len,
      .play_count = jxl->info.animation.num_loops,
  };
  return FV_JXL_OK;
}

void fv_jxl_close(fv_jxl *jxl) {
  JxlDecoderDestroy(jxl->decoder);
  JxlThreadParallelRunnerDestroy(jxl->runner);
  g_array_unref(jxl->frame_seconds);
  free(jxl->light);
  g_free(jxl->profile);
  g_free(jxl->rgba);
  g_free(jxl->black);
  g_free(jxl);
}

static void take_deep_pixels(void *context, size_t x, size_t y, size_t count, const void *samples) {
  fv_jxl *jxl = context;
  fv_light_convert(jxl->light, samples, 4, jxl->rgba + 4 * (y * jxl->info.xsize + x), count);
}

static JxlDecoderStatus give_buffers(fv_jxl *jxl, size_t pixel_count) {
  if (!jxl->rgba) jxl->rgba = g_malloc0_n(pixel_count, 4);
  if (jxl->light)
    return JxlDecoderSetImageOutCallback(jxl->decoder, &(JxlPixelFormat){4, JXL_TYPE_UINT16},
                                         take_deep_pixels, jxl);
  JxlDecoderStatus status = JxlDecoderSetImageOutBuffer(
      jxl->decoder, &(JxlPixelFormat){4, JXL_TYPE_UINT8}, jxl->rgba, 4 * pixel_count);
  if (status != JXL_DEC_SUCCESS || jxl->black_channel < 0) return status;
  if (!jxl->black) jxl->black = g_malloc0(pixel_count);
  return JxlDecoderSetExtraChannelBuffer(jxl->decoder, &(JxlPixelFormat){1, JXL_TYPE_UINT8},
                                         jxl->black, pixel_count, jxl->black_channel);
}

fv_jxl_status fv_jxl_feed(fv_jxl *jxl, int frame, fv_resampler *resampler) {
  size_t pixel_count = (size_t)jxl->info.xsize * jxl->info.ysize;
  if (frame < jxl->frame) restart(jxl, JXL_DEC_FULL_IMAGE);
  while (jxl->frame < frame) {
    JxlDecoderStatus status = JxlDecoderProcessInput(jxl->decoder);
    if (status == JXL_DEC_COLOR_ENCODING) {
      if (jxl->is_converted) prefer_srgb(jxl);
    } else if (status == JXL_DEC_NEED_IMAGE_OUT_BUFFER) {
      if (give_buffers(jxl, pixel_count) != JXL_DEC_SUCCESS) return FV_JXL_DAMAGED;
    } else if (status == JXL_DEC_FULL_IMAGE) {
      for (size_t i = 0; jxl->black && i < pixel_count; i++) jxl->rgba[4 * i + 3] = jxl->black[i];
      jxl->frame++;
      // A still picture's decoder holds several times as much as its pixels.
      if (!jxl->info.have_animation) JxlDecoderReset(jxl->decoder);
    } else {
      return status_of(status);
    }
  }
  fv_resampler_push_all(resampler, jxl->rgba, (size_t)jxl->info.xsize * 4,
                        jxl->black ? FV_LAYOUT_NATIVE : FV_LAYOUT_RGBA);
  return FV_JXL_OK;
}
