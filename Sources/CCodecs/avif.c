#include "fv_avif.h"

#include <CDecoding.h>
#include <avif/avif.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct fv_avif {
  avifDecoder *decoder;
  uint8_t *bytes;
  size_t byte_count;
  fv_rect crop;
  fv_light *light;  // With it, `rgb` has 16 bits, which are converted as they are fed.
  avifRGBImage rgb;
  int rgb_frame;  // The frame that `rgb` holds, or -1.
};

static fv_avif_status status_of(avifResult result) {
  if (result == AVIF_RESULT_OK) return FV_AVIF_OK;
  return result == AVIF_RESULT_TRUNCATED_DATA ? FV_AVIF_INCOMPLETE : FV_AVIF_DAMAGED;
}

/// The clean aperture, or the whole picture when there is none that makes sense.
static fv_rect crop_of(const avifImage *image) {
  fv_rect whole = {0, 0, image->width, image->height};
  const avifCleanApertureBox *box = &image->clap;
  if (!(image->transformFlags & AVIF_TRANSFORM_CLAP) || !box->widthD || !box->heightD ||
      !box->horizOffD || !box->vertOffD)
    return whole;
  double width = round((double)box->widthN / box->widthD);
  double height = round((double)box->heightN / box->heightD);
  double x = floor((whole.width - width) / 2 + (double)(int32_t)box->horizOffN / box->horizOffD);
  double y = floor((whole.height - height) / 2 + (double)(int32_t)box->vertOffN / box->vertOffD);
  bool fits = width >= 1 && height >= 1 && x >= 0 && y >= 0 && x + width <= whole.width &&
              y + height <= whole.height;
  return fits ? (fv_rect){x, y, width, height} : whole;
}

static int orientation_of(const avifImage *image) {
  // By quarter turns anticlockwise; then no mirror, top to bottom, or left to right.
  static const int exif[4][3] = {{1, 4, 2}, {8, 5, 7}, {3, 2, 4}, {6, 7, 5}};
  int turns = image->transformFlags & AVIF_TRANSFORM_IROT ? image->irot.angle & 3 : 0;
  // The mirror's one field has another name in each version of the library.
  int mirror = image->transformFlags & AVIF_TRANSFORM_IMIR ? 1 + (*(uint8_t *)&image->imir & 1) : 0;
  return exif[turns][mirror];
}

/// The cavif encoder wrote one `ipma` box for each item, and libavif refuses two with the same
/// flags. A flag that has no meaning tells the second apart.
static void mend_property_boxes(uint8_t *bytes, size_t count) {
  enum { SEARCHED = 4096, TYPE_AT = 4, LAST_FLAG_AT = 11 };
  for (size_t at = 0; at < SEARCHED && at + LAST_FLAG_AT < count; at++) {
    if (memcmp(bytes + at, "\0\0", 2) || memcmp(bytes + at + TYPE_AT, "ipma", 4)) continue;
    size_t next = at + (bytes[at + 2] << 8 | bytes[at + 3]);
    if (next + LAST_FLAG_AT < count && !memcmp(bytes + next + TYPE_AT, "ipma", 4))
      bytes[next + LAST_FLAG_AT] |= 2;
    return;
  }
}

fv_avif_status fv_avif_open(int descriptor, size_t byte_count, fv_avif **opened,
                            fv_avif_header *header) {
  avifDecoder *decoder = avifDecoderCreate();
  if (!decoder) return FV_AVIF_DAMAGED;
  decoder->strictFlags = AVIF_STRICT_DISABLED;  // Files from early encoders bend the rules.
  decoder->ignoreExif = decoder->ignoreXMP = AVIF_TRUE;
  decoder->maxThreads = fmin(sysconf(_SC_NPROCESSORS_ONLN), 4);
  // A private mapping: mending it leaves the file alone.
  uint8_t *bytes = mmap(NULL, byte_count, PROT_READ | PROT_WRITE, MAP_PRIVATE, descriptor, 0);
  avifResult result = AVIF_RESULT_IO_ERROR;
  if (bytes != MAP_FAILED) {
    mend_property_boxes(bytes, byte_count);
    result = avifDecoderSetIOMemory(decoder, bytes, byte_count);
  }
  if (result == AVIF_RESULT_OK) result = avifDecoderParse(decoder);
  fv_avif *avif = result == AVIF_RESULT_OK ? malloc(sizeof *avif) : NULL;
  if (!avif) {
    avifDecoderDestroy(decoder);
    if (bytes != MAP_FAILED) munmap(bytes, byte_count);
    return result == AVIF_RESULT_OK ? FV_AVIF_DAMAGED : status_of(result);
  }
  const avifImage *image = decoder->image;
  *avif = (fv_avif){decoder, bytes, byte_count, crop_of(image), .rgb_frame = -1};
  if (image->depth > 8)
    avif->light = fv_light_new(image->colorPrimaries, image->transferCharacteristics);
  *header = (fv_avif_header){avif->crop.width,      avif->crop.height,
                             orientation_of(image), decoder->alphaPresent,
                             decoder->imageCount,   avif->light != NULL,
                             image->icc.data,       image->icc.size,
                             image->colorPrimaries, image->transferCharacteristics};
  *opened = avif;
  return FV_AVIF_OK;
}

void fv_avif_close(fv_avif *avif) {
  free(avif->light);
  free(avif->rgb.pixels);
  avifDecoderDestroy(avif->decoder);
  munmap(avif->bytes, avif->byte_count);
  free(avif);
}

double fv_avif_frame_seconds(const fv_avif *avif, int frame) {
  avifImageTiming timing;
  return avifDecoderNthImageTiming(avif->decoder, frame, &timing) == AVIF_RESULT_OK
             ? timing.duration
             : 0;
}

static fv_avif_status decode(fv_avif *avif, int frame) {
  avif->rgb_frame = -1;
  avifResult result = avifDecoderNthImage(avif->decoder, frame);
  if (result != AVIF_RESULT_OK) return status_of(result);
  const avifImage *image = avif->decoder->image;
  if (avif->crop.x + avif->crop.width > (int)image->width ||
      avif->crop.y + avif->crop.height > (int)image->height)
    return FV_AVIF_DAMAGED;
  free(avif->rgb.pixels);
  avifRGBImageSetDefaults(&avif->rgb, image);
  avif->rgb.depth = avif->light ? 16 : 8;
  avif->rgb.format = avif->light ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_BGRA;
  avif->rgb.alphaPremultiplied = !avif->light;
  avif->rgb.rowBytes = image->width * avifRGBImagePixelSize(&avif->rgb);
  avif->rgb.pixels = malloc((size_t)avif->rgb.rowBytes * image->height);
  if (!avif->rgb.pixels) return FV_AVIF_DAMAGED;
  result = avifImageYUVToRGB(image, &avif->rgb);
  if (result == AVIF_RESULT_OK) avif->rgb_frame = frame;
  return status_of(result);
}

fv_avif_status fv_avif_feed(fv_avif *avif, int frame, fv_resampler *resampler) {
  fv_avif_status status = frame == avif->rgb_frame ? FV_AVIF_OK : decode(avif, frame);
  if (status != FV_AVIF_OK) return status;
  size_t stride = avif->rgb.rowBytes;
  const uint8_t *corner =
      avif->rgb.pixels + avif->crop.y * stride + avif->crop.x * avifRGBImagePixelSize(&avif->rgb);
  if (avif->light)
    return fv_light_feed(avif->light, corner, stride, 4, 16, resampler) ? FV_AVIF_OK
                                                                        : FV_AVIF_DAMAGED;
  fv_resampler_push_all(resampler, corner, stride, FV_LAYOUT_NATIVE);
  return FV_AVIF_OK;
}
