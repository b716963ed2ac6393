#include "fv_light.h"

#include <math.h>
#include <stdlib.h>

enum { TRANSFER_LINEAR = 8, TRANSFER_PQ = 16, TRANSFER_HLG = 18 };
/// The tables' last indices.
enum { SIGNALS = 0xFFFF, GAINS = 4095, LIGHTS = 16383 };

/// In cd/m2: the reference white of ITU-R BT.2408, which is shown as 1, and the formats' peaks.
static const double white = 203, pq_peak = 10000, hlg_peak = 1000;
/// Light above this is rolled off towards white, not clipped.
static const float knee = 0.6f;

/// From each set of primaries to BT.709's, by rows.
static const float from_bt709[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
static const float from_bt2020[9] = {1.660491f,  -0.587641f, -0.072850f, -0.124550f, 1.132900f,
                                     -0.008349f, -0.018151f, -0.100579f, 1.118730f};
static const float from_p3[9] = {1.224940f, -0.224940f, 0,          -0.042057f, 1.042057f,
                                 0,         -0.019638f, -0.078636f, 1.098274f};

struct fv_light {
  int transfer;
  const float *matrix;
  float luminance[3];
  float linear[SIGNALS + 1];
  /// For HLG, from the scene's light to the display's, by the square root of the luminance.
  float gains[GAINS + 1];
  uint8_t srgb[LIGHTS + 1];
};

/// For HLG, it is the scene's light, from 0 to 1.
static double to_linear(double signal, int transfer) {
  if (transfer == TRANSFER_LINEAR) return signal;
  if (transfer == TRANSFER_HLG)
    return signal <= 0.5 ? signal * signal / 3
                         : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
  double power = pow(signal, 1 / 78.84375);
  double ratio = fmax(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power);
  return pow(ratio, 1 / 0.1593017578125) * pq_peak / white;
}

fv_light *fv_light_new(int primaries, int transfer) {
  bool is_known = transfer == TRANSFER_LINEAR || transfer == TRANSFER_PQ || transfer == TRANSFER_HLG;
  fv_light *light = is_known ? malloc(sizeof *light) : NULL;
  if (!light) return NULL;
  light->transfer = transfer;
  const float *m = light->matrix = primaries == 9                       ? from_bt2020
                                   : primaries == 11 || primaries == 12 ? from_p3
                                                                        : from_bt709;
  for (int c = 0; c < 3; c++)
    light->luminance[c] = 0.2126f * m[c] + 0.7152f * m[3 + c] + 0.0722f * m[6 + c];
  for (int i = 0; i <= SIGNALS; i++) light->linear[i] = to_linear((double)i / SIGNALS, transfer);
  // The system gamma of 1.2 goes on luminance. On each channel, it would deepen colours.
  for (int i = 0; i <= GAINS; i++) light->gains[i] = pow((double)i / GAINS, 0.4) * hlg_peak / white;
  for (int i = 0; i <= LIGHTS; i++) {
    double value = (double)i / LIGHTS;
    light->srgb[i] =
        lround(255 * (value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055));
  }
  return light;
}

static inline float dot(const float *a, const float *b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline int index_of(float value, int last) {
  return value <= 0 ? 0 : value >= 1 ? last : (int)(value * last + 0.5f);
}

static inline void convert(const fv_light *light, const uint16_t signal[3], uint8_t rgb[3]) {
  float linear[3] = {light->linear[signal[0]], light->linear[signal[1]], light->linear[signal[2]]};
  float gain = light->transfer == TRANSFER_HLG
                   ? light->gains[index_of(sqrtf(dot(light->luminance, linear)), GAINS)]
                   : 1;
  for (int c = 0; c < 3 && light->transfer != TRANSFER_LINEAR; c++) {
    float over = (linear[c] *= gain) - knee;
    if (over > 0) linear[c] = knee + (1 - knee) * over / (over + 1 - knee);
  }
  for (int c = 0; c < 3; c++)
    rgb[c] = light->srgb[index_of(dot(light->matrix + 3 * c, linear), LIGHTS)];
}

void fv_light_convert(const fv_light *light, const uint16_t *samples, int channel_count,
                      uint8_t *rgba, size_t count) {
  for (; count > 0; count--, samples += channel_count, rgba += 4) {
    convert(light, samples, rgba);
    rgba[3] = channel_count > 3 ? (samples[3] + 128) / 257 : 255;
  }
}

bool fv_light_feed(const fv_light *light, const uint8_t *source, size_t stride, int channel_count,
                   int bit_count, fv_resampler *resampler) {
  fv_rect window = fv_resampler_window(resampler);
  size_t count = (size_t)window.width * channel_count;
  uint16_t *widened = malloc(count * sizeof *widened);
  uint8_t *rgba = malloc((size_t)window.width * 4);
  bool has_memory = widened && rgba;
  for (int y = window.y; has_memory && y < window.y + window.height; y++) {
    const uint16_t *samples = (const uint16_t *)(source + y * stride) + window.x * channel_count;
    for (size_t i = 0; i < count; i++)
      widened[i] = samples[i] << (16 - bit_count) | samples[i] >> (2 * bit_count - 16);
    fv_light_convert(light, widened, channel_count, rgba, window.width);
    fv_resampler_push(resampler, rgba, FV_LAYOUT_RGBA);
  }
  free(widened);
  free(rgba);
  return has_memory;
}

void fv_light_apply(const fv_light *light, uint32_t *pixels, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint32_t pixel = pixels[i];
    uint16_t signal[3] = {(pixel >> 16 & 255) * 257, (pixel >> 8 & 255) * 257, (pixel & 255) * 257};
    uint8_t rgb[3];
    convert(light, signal, rgb);
    pixels[i] = (pixel & 0xFF000000) | rgb[0] << 16 | rgb[1] << 8 | rgb[2];
  }
}
