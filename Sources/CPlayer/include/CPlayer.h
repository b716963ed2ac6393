// libav, the macros of it that Swift can't import, and the pixel loops of video.
#pragma once

#include <CDecoding.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>

static const int FV_END_OF_FILE = AVERROR_EOF;
static const int64_t FV_NO_TIME = AV_NOPTS_VALUE;

// Each of these has moved between versions of libav.

/// For swscale. Thumbnails shrink far, and can afford the sharper one.
static inline int fv_scaling_filter(bool is_quick) { return is_quick ? SWS_BILINEAR : SWS_BICUBIC; }
/// Nine numbers, or NULL.
const int32_t *fv_display_matrix(const AVStream *stream);
bool fv_is_interlaced(const AVFrame *frame);
/// In the stream's time base, or 0.
int64_t fv_frame_duration(const AVFrame *frame);

/// Mixes each row of a frame's 8-bit planes with its neighbours, which merges its two fields.
void fv_blend_fields(const AVFrame *frame, AVFrame *blended);

/// Fills a plane of `shrunk` with the averages of squares in `frame`'s, whose side is a power of two
/// up to 16. Only the first `width` by `height` samples count, which may have 8 bits or 10. False
/// when there is no memory.
bool fv_shrink_plane(const AVFrame *frame, int plane, int width, int height, int side,
                     AVFrame *shrunk);

/// How the numbers of three planes make RGB.
typedef struct {
  /// The shares of red and of blue in luma.
  double red, blue;
  bool is_full_range;
} fv_yuv_matrix;

/// From planes of 8 bits to opaque pixels. Chroma has the size of luma, or half of it.
void fv_planes_to_pixels(const AVFrame *planes, fv_yuv_matrix matrix, uint32_t *pixels);
/// The same from planes of 10 bits, through `light`. False when there is no memory.
bool fv_deep_planes_to_pixels(const AVFrame *planes, fv_yuv_matrix matrix, const fv_light *light,
                              uint32_t *pixels);
