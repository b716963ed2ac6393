#include "CPlayer.h"
#include "vectors.h"

void fv_blend_fields(const AVFrame *frame, AVFrame *blended) {
  int shift = av_pix_fmt_desc_get(frame->format)->log2_chroma_h;
  for (int plane = 0; plane < 3; plane++) {
    int height = plane ? AV_CEIL_RSHIFT(frame->height, shift) : frame->height;
    int pitch = frame->linesize[plane], count = FFMIN(pitch, blended->linesize[plane]);
    for (int y = 0; y < height; y++) {
      const uint8_t *row = frame->data[plane] + (ptrdiff_t)y * pitch;
      const uint8_t *above = y > 0 ? row - pitch : row, *below = y + 1 < height ? row + pitch : row;
      uint8_t *restrict out = blended->data[plane] + (ptrdiff_t)y * blended->linesize[plane];
      for (int x = 0; x < count; x++) out[x] = (above[x] + 2 * row[x] + below[x] + 2) >> 2;
    }
  }
}

/// A matrix in fixed point, for some number of bits.
typedef struct {
  int black, grey, luma, red_from_cr, green_from_cb, green_from_cr, blue_from_cb;
} weights;

enum { FRACTION_BITS = 13 };

static weights weights_of(fv_yuv_matrix m, int bit_count, int white) {
  int step = 1 << (bit_count - 8), most = (1 << bit_count) - 1;
  double one = (double)white * (1 << FRACTION_BITS), green = 1 - m.red - m.blue;
  double chroma = 2 * one / (m.is_full_range ? most : 224 * step);
  return (weights){m.is_full_range ? 0 : 16 * step,
                   128 * step,
                   lround(one / (m.is_full_range ? most : 219 * step)),
                   lround(chroma * (1 - m.red)),
                   lround(-chroma * (1 - m.blue) * m.blue / green),
                   lround(-chroma * (1 - m.red) * m.red / green),
                   lround(chroma * (1 - m.blue))};
}

INLINE int level(int sum, int white) {
  sum = (sum + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS;
  return sum < 0 ? 0 : sum > white ? white : sum;
}

#define CHANNELS(white)                                                                            \
  int light = (y - w.black) * w.luma, u = cb - w.grey, v = cr - w.grey;                            \
  int red = level(light + v * w.red_from_cr, white);                                               \
  int green = level(light + u * w.green_from_cb + v * w.green_from_cr, white);                     \
  int blue = level(light + u * w.blue_from_cb, white)

INLINE uint32_t pixel(weights w, int y, int cb, int cr) {
  CHANNELS(255);
  return 0xFF000000 | red << 16 | green << 8 | blue;
}

#define ROW(type, plane, y) ((const type *)(planes->data[plane] + (ptrdiff_t)(y)*planes->linesize[plane]))

INLINE void convert(const AVFrame *planes, weights w, uint32_t *pixels) {
  int width = planes->width, shift = av_pix_fmt_desc_get(planes->format)->log2_chroma_w;
  for (int y = 0; y < planes->height; y++) {
    const uint8_t *luma = ROW(uint8_t, 0, y);
    const uint8_t *cb = ROW(uint8_t, 1, y >> shift), *cr = ROW(uint8_t, 2, y >> shift);
    uint32_t *restrict out = pixels + (size_t)y * width;
    if (shift == 0) {
      for (int x = 0; x < width; x++) out[x] = pixel(w, luma[x], cb[x], cr[x]);
      continue;
    }
    for (int x = 0; x < width / 2; x++) {
      out[2 * x] = pixel(w, luma[2 * x], cb[x], cr[x]);
      out[2 * x + 1] = pixel(w, luma[2 * x + 1], cb[x], cr[x]);
    }
    out[width - 1] = pixel(w, luma[width - 1], cb[(width - 1) / 2], cr[(width - 1) / 2]);
  }
}

VECTORISED static void convert_quickly(const AVFrame *planes, weights w, uint32_t *pixels) {
  convert(planes, w, pixels);
}

void fv_planes_to_pixels(const AVFrame *planes, fv_yuv_matrix matrix, uint32_t *pixels) {
  weights w = weights_of(matrix, 8, 255);
  if (HAS_VECTORS) return convert_quickly(planes, w, pixels);
  convert(planes, w, pixels);
}

bool fv_deep_planes_to_pixels(const AVFrame *planes, fv_yuv_matrix matrix, const fv_light *tone,
                              uint32_t *pixels) {
  enum { WHITE = 0xFFFF };
  weights w = weights_of(matrix, 10, WHITE);
  int width = planes->width, shift = av_pix_fmt_desc_get(planes->format)->log2_chroma_w;
  uint16_t *signal = malloc((size_t)width * 3 * sizeof *signal);
  if (!signal) return false;
  for (int row = 0; row < planes->height; row++) {
    const uint16_t *luma = ROW(uint16_t, 0, row);
    const uint16_t *cbs = ROW(uint16_t, 1, row >> shift), *crs = ROW(uint16_t, 2, row >> shift);
    for (int x = 0; x < width; x++) {
      int y = luma[x] & 1023, cb = cbs[x >> shift] & 1023, cr = crs[x >> shift] & 1023;
      CHANNELS(WHITE);
      signal[3 * x] = red, signal[3 * x + 1] = green, signal[3 * x + 2] = blue;
    }
    uint32_t *out = pixels + (size_t)row * width;
    fv_light_convert(tone, signal, 3, (uint8_t *)out, width);
    for (int x = 0; x < width; x++) {
      const uint8_t *rgba = (const uint8_t *)(out + x);
      out[x] = 0xFF000000 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
    }
  }
  free(signal);
  return true;
}
