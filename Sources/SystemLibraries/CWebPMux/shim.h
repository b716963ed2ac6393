#include <webp/encode.h>
#include <webp/mux.h>

#include "../CLinux/late_binding.h"

// The last four are libwebp's, which libwebpmux brings with it.
#define FV_WEBP_MUX_FUNCTIONS(F)                                                         \
  F(WebP, AnimEncoderOptionsInitInternal) F(WebP, AnimEncoderNewInternal)                \
  F(WebP, AnimEncoderAdd) F(WebP, AnimEncoderAssemble) F(WebP, AnimEncoderGetError)      \
  F(WebP, AnimEncoderDelete)                                                             \
  F(WebP, ConfigInitInternal) F(WebP, PictureInitInternal) F(WebP, PictureFree) F(WebP, Free)

FV_FUNCTION_TABLE(fv_webp_mux, FV_WEBP_MUX_FUNCTIONS)
