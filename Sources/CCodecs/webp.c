#include "fv_webp.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <webp/decode.h>
#include <webp/demux.h>

/// Pixels decoded around a full-size window, so that chroma is upsampled as in the whole.
enum { CROP_MARGIN = 4 };

struct fv_webp {
  WebPData data;
  WebPDemuxer *container;
  int width, height;
  WebPAnimDecoder *player;
  uint8_t *canvas;  // Owned by the player.
  int played_count;
};

static void find_chunk(const fv_webp *webp, const char *name, const uint8_t **bytes, size_t *count) {
  WebPChunkIterator found;
  if (!WebPDemuxGetChunk(webp->container, name, 1, &found)) return;
  *bytes = found.chunk.bytes;
  *count = found.chunk.size;
  WebPDemuxReleaseChunkIterator(&found);
}

fv_webp *fv_webp_open(int descriptor, size_t byte_count, fv_webp_header *header) {
  fv_webp *webp = calloc(1, sizeof *webp);
  void *bytes = webp ? mmap(NULL, byte_count, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
  if (bytes == MAP_FAILED) {
    free(webp);
    return NULL;
  }
  webp->data = (WebPData){bytes, byte_count};
  webp->container = WebPDemux(&webp->data);
  if (!webp->container) {
    fv_webp_close(webp);
    return NULL;
  }
  *header = (fv_webp_header){
      .width = webp->width = WebPDemuxGetI(webp->container, WEBP_FF_CANVAS_WIDTH),
      .height = webp->height = WebPDemuxGetI(webp->container, WEBP_FF_CANVAS_HEIGHT),
      .frame_count = WebPDemuxGetI(webp->container, WEBP_FF_FRAME_COUNT),
      .play_count = WebPDemuxGetI(webp->container, WEBP_FF_LOOP_COUNT),
      .is_animation = WebPDemuxGetI(webp->container, WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG,
  };
  find_chunk(webp, "ICCP", &header->profile, &header->profile_length);
  find_chunk(webp, "EXIF", &header->exif, &header->exif_length);
  return webp;
}

void fv_webp_close(fv_webp *webp) {
  WebPAnimDecoderDelete(webp->player);
  WebPDemuxDelete(webp->container);
  munmap((void *)webp->data.bytes, webp->data.size);
  free(webp);
}

void fv_webp_delays(const fv_webp *webp, int *delays, int count) {
  WebPIterator frame;
  if (!WebPDemuxGetFrame(webp->container, 1, &frame)) return;
  for (int i = 0; i < count; i++) {
    delays[i] = frame.duration;
    WebPDemuxNextFrame(&frame);
  }
  WebPDemuxReleaseIterator(&frame);
}

bool fv_webp_feed_still(const fv_webp *webp, int divisor, fv_resampler *resampler) {
  WebPDecoderConfig config;
  if (!WebPInitDecoderConfig(&config)) return false;
  fv_rect window = fv_resampler_window(resampler);
  int margin = divisor == 1 ? CROP_MARGIN : 0;
  // libwebp crops only from even positions.
  int left = MAX(0, window.x * divisor - margin) & ~1, top = MAX(0, window.y * divisor - margin) & ~1;
  config.options = (WebPDecoderOptions){
      .use_cropping = true,
      .crop_left = left,
      .crop_top = top,
      .crop_width = MIN(webp->width, (window.x + window.width) * divisor + margin) - left,
      .crop_height = MIN(webp->height, (window.y + window.height) * divisor + margin) - top,
      .use_scaling = divisor > 1,
      .scaled_width = window.width,
      .scaled_height = window.height,
  };
  config.output.colorspace = MODE_bgrA;
  if (WebPDecode(webp->data.bytes, webp->data.size, &config) != VP8_STATUS_OK) return false;
  size_t stride = config.output.u.RGBA.stride;
  const uint8_t *first = config.output.u.RGBA.rgba + (window.y - top / divisor) * stride +
                         (window.x - left / divisor) * 4;
  for (int y = 0; y < window.height; y++)
    fv_resampler_push(resampler, first + y * stride, FV_LAYOUT_NATIVE);
  WebPFreeDecBuffer(&config.output);
  return true;
}

bool fv_webp_feed_frame(fv_webp *webp, int frame, fv_resampler *resampler) {
  if (!webp->player)
    webp->player = WebPAnimDecoderNew(&webp->data, &(WebPAnimDecoderOptions){MODE_bgrA});
  if (!webp->player) return false;
  if (frame + 1 < webp->played_count) {
    WebPAnimDecoderReset(webp->player);
    webp->played_count = 0;
  }
  for (int time; webp->played_count <= frame; webp->played_count++)
    if (!WebPAnimDecoderGetNext(webp->player, &webp->canvas, &time)) return false;
  fv_resampler_push_all(resampler, webp->canvas, (size_t)webp->width * 4, FV_LAYOUT_NATIVE);
  return true;
}
